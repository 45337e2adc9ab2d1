"""Notices about pupils who were kept but may have been misread."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from tutor.classroom.roster.model import MAX_ID_LENGTH, MAX_NAME_LENGTH, Layout, Pupil, Row
from tutor.classroom.roster.names import (
    bare_name,
    comma_parts,
    is_email,
    is_full_name,
    looks_like_name,
)

_EXAMPLES = 3
_GARBLED = re.compile(r"[\ufffd?]|[ÃÅÄÐ][\xa1-\xbf€‚ƒ„…†‡ˆ‰‹‘“”•–—˜™›Ÿ]|â€")
_SUMMARY_WORDS = ("mean", "sum", "count", "media", "média", "suma")


@dataclass(frozen=True)
class Entry:
    """A pupil, with their row, their name's cells as written, and the name before it was cut."""

    pupil: Pupil
    row: Row
    written: str
    uncut: str


def doubts(entries: list[Entry], header: Row | None, layout: Layout) -> list[str]:
    names = Counter(entry.pupil.name.casefold() for entry in entries)
    ids = Counter(entry.pupil.external_id for entry in entries if entry.pupil.external_id)
    mostly_names = sum(looks_like_name(entry.pupil.name) for entry in entries) * 2 >= len(entries)
    checks: dict[str, Callable[[Entry], object]] = {
        "Some pupils share a name, and each was kept": lambda e: names[e.pupil.name.casefold()] > 1,
        "Some pupils share an id": lambda e: ids[e.pupil.external_id or ""] > 1,
        "Some ids were too long to keep": (
            lambda e: len(e.row.cell(layout.external_id)) > MAX_ID_LENGTH
        ),
        "A spreadsheet has rounded some ids, so format that column as text and save again": (
            lambda e: re.fullmatch(r"\d[.,]\d+E\+\d+", e.pupil.external_id or "", re.IGNORECASE)
        ),
        f"Names were cut to {MAX_NAME_LENGTH} characters": (lambda e: e.uncut != e.pupil.name),
        "Some letters look garbled, so choose another encoding or save the list as .xlsx": (
            lambda e: _GARBLED.search(e.pupil.name)
        ),
        "Where there was only an email address, its first half became the name": (
            lambda e: is_email(e.written)
        ),
        "Each of these was read as one pupil, but may be more": _may_be_several,
        "These were kept, but may not be names": lambda e: (
            (
                mostly_names
                and not looks_like_name(e.pupil.name)
                and not _GARBLED.search(e.pupil.name)
            )
            or e.pupil.name.casefold() in _SUMMARY_WORDS
            or (e.pupil.name.casefold() in ("max", "min") and names["max"] and names["min"])
            or e.pupil.name.count(" ") > 5
        ),
        "These rows have more cells than there are headings, so a comma may have cut a name": (
            lambda e: header and any(e.row.cells[len(header.cells) :])
        ),
    }
    found = {doubt: list(filter(applies, entries)) for doubt, applies in checks.items()}
    return [f"{doubt}: {_examples(cases)}." for doubt, cases in found.items() if cases]


def _may_be_several(entry: Entry) -> bool:
    parts, _ = comma_parts(bare_name(entry.written))
    return (
        len(parts) > 2
        or (len(parts) == 2 and all(map(is_full_name, parts)))
        or "\n" in entry.written
        or bool(re.search(r" (?:and|&|\d+[.)]) |[;/•]", entry.pupil.name))
    )


def _examples(entries: list[Entry]) -> str:
    shown = ", ".join(f"“{e.pupil.name}” (row {e.row.number})" for e in entries[:_EXAMPLES])
    return f"{shown} and {len(entries) - _EXAMPLES} more" if len(entries) > _EXAMPLES else shown
