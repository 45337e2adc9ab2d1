"""Passwords, and the random codes that people copy from paper."""

import hmac
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from flask import request
from werkzeug.security import check_password_hash, generate_password_hash

from tutor.classroom.school_class import name_key
from tutor.web import throttle
from tutor.web.context import now, services
from tutor.web.forms import FormError
from tutor.web.visitor import browser_id

# No 0 O Q, 1 I L, 2 Z, 5 S, 8 B, 6 G or U V: nothing that a child could misread, and no words.
CODE_ALPHABET = "3479CDFHJKMNPRTWXY"
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200

#: As much work as Werkzeug's default, in 16 MB rather than 32. Each hash records its own method.
HASH_METHOD = "scrypt:16384:8:2"

# A class signing in together has to queue. A thread keeps the memory that it has hashed in, so the
# server's own threads do none of it.
_hashing = ThreadPoolExecutor(2)

T = TypeVar("T")


def hash_password(password: str, field: str = "password") -> str:
    """Check that a new password will do, and hash it. Slow: never call it while writing."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise FormError(
            f"Choose a password of {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.", field
        )
    return _hashing.submit(generate_password_hash, password, HASH_METHOD).result()


def password_matches(password_hash: str, password: str) -> bool:
    check = partial(check_password_hash, password_hash, password)
    return bool(password_hash) and _hashing.submit(check).result()


def new_code(groups: int) -> str:
    """A random code in groups of four: HK4T-9WXC."""
    return "-".join("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(groups))


def plain_code(typed: str) -> str:
    """A code without its case, spaces or dashes."""
    return "".join(filter(str.isalnum, typed)).upper()


def hash_code(typed: str) -> str:
    """Codes are long and random, so a keyed hash is enough, and can be looked up."""
    return hmac.digest(services().secret_key, plain_code(typed).encode(), "sha256").hex()


def guess(
    check: Callable[[], T | None], name: str | None = None, by_address: bool = True
) -> T | None:
    """Run a check of a password or code under the throttle. Finding nothing counts as a failure."""
    keys = [(throttle.BROWSER, browser_id())]
    if by_address:
        keys.append((throttle.ADDRESS, request.remote_addr or ""))
    if name is not None:
        keys.append((throttle.ACCOUNT, name_key(name)[:100]))
    if wait := services().throttle.charge(keys, now().timestamp()):
        seconds = "a second" if wait == 1 else f"{wait} seconds"
        raise FormError(f"That is a lot of tries. Wait {seconds}, then try again.", status=429)
    found = check()
    if found:
        services().throttle.refund(keys)
    return found
