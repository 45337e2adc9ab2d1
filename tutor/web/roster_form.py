"""The form of a class list's preview. The list travels in it, so a preview stores nothing."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace

from flask import abort, request

from tutor.classroom.enrolment import Line
from tutor.classroom.roster import (
    ENCODINGS,
    MAX_BYTES,
    Choices,
    Layout,
    Roster,
    RosterError,
    Split,
    read_roster,
)
from tutor.web.forms import FormError


@dataclass(frozen=True, slots=True)
class Reading:
    data: bytes | str
    roster: Roster
    kept_rows: frozenset[int] = frozenset()
    #: Why the teacher's corrections could not be used, if they could not.
    problem: str | None = None

    @property
    def hidden(self) -> dict[str, object]:
        """The list itself, and how it was read, so that the next POST can see what changed."""
        pasted = isinstance(self.data, str)
        data = self.data.encode() if isinstance(self.data, str) else self.data
        shown = {"sheet": self.roster.sheet, "split": self.roster.split}
        shown |= asdict(self.roster.layout)
        return {
            "carried_text" if pasted else "carried_file": base64.urlsafe_b64encode(data).decode(),
            **{f"was_{name}": "" if value is None else value for name, value in shown.items()},
        }


def posted_reading() -> Reading:
    """Read a new list, or a previewed one with its corrections. Raises FormError."""
    data, problem = _carried(), None
    if data is None:
        data, field = _sent()
        try:
            return Reading(data, read_roster(data))
        except RosterError as error:
            raise FormError(str(error), field) from None
    chosen = _choices()
    # A correction that leaves no pupils must not lose the list.
    for choices in (chosen, replace(chosen, layout=None), Choices()):
        try:
            return Reading(data, read_roster(data, choices), choices.keep_rows, problem)
        except RosterError as error:
            problem = problem or str(error)
    raise FormError(str(problem))


def fingerprint(lines: Sequence[Line]) -> str:
    """Changes with anything that an import would write, so that only what was seen is written."""
    effects = [(line.added_as, line.brings_id, line.listed.external_id) for line in lines]
    return hashlib.sha256(repr(effects).encode()).hexdigest()[:16]


def _sent() -> tuple[bytes | str, str]:
    if upload := request.files.get("file"):
        return upload.read(MAX_BYTES + 1), "file"
    return request.form.get("names", ""), "names"


def _carried() -> bytes | str | None:
    try:
        if "carried_text" in request.form:
            return base64.urlsafe_b64decode(request.form["carried_text"]).decode()
        if "carried_file" in request.form:
            return base64.urlsafe_b64decode(request.form["carried_file"])
    except ValueError:
        abort(400)
    return None


def _choices() -> Choices:
    form = request.form
    choices = Choices(
        encoding=form["encoding"] if form.get("encoding") in ENCODINGS else None,
        sheet=form.get("sheet") or None,
        split=Split(form["split"]) if form.get("split") in list(Split) else None,
    )
    if _changed("sheet") or _changed("split"):
        # The rows and columns that were chosen belong to another table.
        return choices
    return replace(
        choices,
        header="header" in form,
        layout=_layout(),
        turn_names="turn_names" in form,
        keep_rows=frozenset(form.getlist("keep", type=int)),
    )


def _layout() -> Layout:
    layout = Layout(*(request.form.get(part.name, type=int) for part in fields(Layout)))
    # A whole name overrules its parts, which is not meant by someone who has just chosen parts.
    if not _changed("name") and any(map(_changed, ("first", "middle", "last"))):
        return replace(layout, name=None)
    return layout


def _changed(name: str) -> bool:
    return request.form.get(name, "") != request.form.get(f"was_{name}", "")
