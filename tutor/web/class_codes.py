"""The two codes of a class: the one for joining it, and those on its pupils' sign-in cards."""

import hmac
import secrets

import segno
from markupsafe import Markup

from tutor.store import classes
from tutor.store.pupils import StoredCard
from tutor.web.context import services, store
from tutor.web.credentials import CODE_ALPHABET, hash_code, new_code, plain_code

CLASS_CODE_LENGTH = 8
CARD_CODE_LENGTH = 12


def new_class_code() -> str:
    code = new_code(groups=CLASS_CODE_LENGTH // 4)
    return new_class_code() if classes.find_by_code(store(), code) else code


def new_card() -> StoredCard:
    salt = secrets.token_hex(16)
    return StoredCard(salt, hash_code(card_code(salt)))


def card_code(salt: str) -> str:
    """Derived, not stored: a card can be printed again, yet the database alone signs nobody in."""
    number = int.from_bytes(hmac.digest(services().secret_key, f"card:{salt}".encode(), "sha256"))
    base = len(CODE_ALPHABET)
    digits = (number // base**place % base for place in range(CARD_CODE_LENGTH))
    return as_printed("".join(CODE_ALPHABET[digit] for digit in digits))


def as_printed(typed: str) -> str:
    """A code in capitals and groups of four, however it was typed."""
    plain = plain_code(typed)
    return "-".join(plain[start : start + 4] for start in range(0, len(plain), 4))


def qr_code(url: str) -> Markup:
    # Any mask is valid. Trying all eight for the best would take most of the time on a big class.
    symbol = segno.make_qr(url, error="m", mask=2)
    return Markup(symbol.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
