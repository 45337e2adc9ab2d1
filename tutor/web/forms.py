"""Reading a request and answering it: fields, refusals, redirects and htmx."""

import re
import secrets
import unicodedata
from collections.abc import Collection

from flask import redirect, render_template, request
from werkzeug import Response

LONGEST_NAME = 80
LONGEST_CARDS = 300
# One leading slash, and nothing that a browser would drop or take for a second slash.
_LOCAL_PATH = re.compile(r"/(?!/)[^\\\s\x00-\x1f\x7f]{0,2000}")


class FormError(Exception):
    """Input that the person can put right. The form is shown again, with what they typed."""

    def __init__(self, message: str, field: str | None = None, status: int = 422) -> None:
        super().__init__(message)
        self.field = field
        self.status = status


def refuse(template: str, error: FormError, **context: object) -> tuple[str, int]:
    """The form's page again. The macros in parts/forms.html show `error` and refill the fields."""
    return render_template(template, error=error, **context), error.status


def text_field(field: str, what: str, longest: int = LONGEST_NAME) -> str:
    """A required line of text, tidied. `what` names it in messages: "a name"."""
    typed = unicodedata.normalize("NFC", request.form.get(field, ""))
    spaced = (" " if unicodedata.category(char) == "Cc" else char for char in typed)
    text = " ".join("".join(spaced).split())
    if all(unicodedata.category(char)[0] in "CZ" for char in text):
        raise FormError(f"Give {what}.", field)
    if len(text) > longest:
        raise FormError(f"That is too long. Keep it to {longest} characters.", field)
    return text


def number_field(field: str, least: int, most: int, blank: int | None = None) -> int:
    """A whole number. An empty field gives `blank`, if there is one."""
    text = unicodedata.normalize("NFKC", request.form.get(field, "")).strip()
    if not text and blank is not None:
        return blank
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise FormError(f"Give a whole number from {least} to {most}.", field)
    return int(text)


def choice_field(field: str, choices: Collection[str]) -> str:
    chosen = request.form.get(field, "")
    if chosen not in choices:
        raise FormError("Choose one of these.", field)
    return chosen


def form_nonce() -> str:
    """Names the posted form, so that a repeat makes nothing twice. A fresh page gets a new one."""
    return request.form.get("nonce", "")[:40] or secrets.token_urlsafe(12)


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(url: str) -> Response:
    """Send the browser to another page. htmx would swap a redirect into the old one."""
    return Response(headers={"HX-Redirect": url}) if is_htmx() else redirect(url, 303)


def next_url(default: str) -> str:
    """Where the request asks to go afterwards, so long as that is on this site."""
    url = request.values.get("next", "")
    return url if _LOCAL_PATH.fullmatch(url) else default
