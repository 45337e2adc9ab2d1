"""The steps from a file or a paste to a roster."""

import re
from dataclasses import astuple, replace

from tutor.classroom.roster.decoding import decode
from tutor.classroom.roster.doubts import Entry, doubts
from tutor.classroom.roster.headings import choose_header, is_doubtful_header
from tutor.classroom.roster.layout import describe_columns, find_layout
from tutor.classroom.roster.model import (
    MAX_BYTES,
    MAX_ID_LENGTH,
    MAX_NAME_LENGTH,
    MAX_ROWS,
    Choices,
    Layout,
    LeftOut,
    Pupil,
    Roster,
    RosterError,
    Row,
    Table,
)
from tutor.classroom.roster.names import bare_name, tidy, turned, without_shared_markers
from tutor.classroom.roster.sifting import Sieve, is_no_name
from tutor.classroom.roster.text import read_text
from tutor.classroom.roster.workbook import is_zip, read_workbook

_NO_CHOICES = Choices()


def read_roster(data: bytes | str, choices: Choices = _NO_CHOICES) -> Roster:
    """Read a file's bytes or pasted text, or raise `RosterError`.

    Every row that is not blank is the header, a pupil, or listed in `left_out`.
    """
    table = _read_table(data, choices)
    header = choose_header(table.rows, choices.header)
    body = [row for row in table.rows if header is None or row.number > header.number]
    if len(body) > MAX_ROWS:
        raise RosterError(f"This list has over {MAX_ROWS:,} rows. Add one class at a time.")
    layout, layout_notices = (choices.layout, []) if choices.layout else find_layout(header, body)
    _check_layout(layout, table.rows)
    entries, left_out = _sift(table.rows, header, layout, choices)
    if not entries:
        raise RosterError(_why_nobody(left_out if body else []))
    notices = [*table.notices, *layout_notices]
    if header and choices.header is None and is_doubtful_header(header, table.rows):
        notices.append(
            f"Row {header.number}, “{_text(header)}”, was read as headings, not a pupil."
        )
    if layout.name is not None and choices.turn_names is None:
        notices += _turning_notice(entries)
    return Roster(
        pupils=tuple(entry.pupil for entry in entries),
        notices=(*notices, *doubts(entries, header, layout)),
        left_out=tuple(left_out),
        columns=describe_columns(header, [entry.row for entry in entries]),
        layout=layout,
        header=header is not None,
        turn_names=choices.turn_names is not False,
        encoding=table.encoding,
        split=table.split,
        sheet=table.sheet,
        sheets=table.sheets,
    )


def _read_table(data: bytes | str, choices: Choices) -> Table:
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise RosterError(
            "This list is over 2 MB. Keep just the names, and add one class at a time."
        )
    if isinstance(data, str):
        table = read_text(data, choices.split)
    elif is_zip(data):
        table = read_workbook(data, choices.sheet)
    else:
        text, encoding, notices = decode(data, choices.encoding)
        table = read_text(text, choices.split)
        table = replace(table, encoding=encoding, notices=notices + table.notices)
    if not table.rows:
        raise RosterError("This list is empty. Paste the names in, or choose another file.")
    return table


def _check_layout(layout: Layout, rows: list[Row]) -> None:
    if not layout.name_columns:
        raise RosterError("Choose the column that holds the names.")
    width = max(len(row.cells) for row in rows)
    if any(index is not None and not 0 <= index < width for index in astuple(layout)):
        raise RosterError(f"There is no such column. Choose one from 1 to {width}.")


def _sift(
    rows: list[Row], header: Row | None, layout: Layout, choices: Choices
) -> tuple[list[Entry], list[LeftOut]]:
    rows = [row for row in rows if row is not header]
    cells = [[cell for i in layout.name_columns if (cell := row.cell(i))] for row in rows]
    names = without_shared_markers([_joined(parts) for parts in cells])
    sieve = Sieve(header, layout.name_columns, names)
    entries, left_out = [], []
    for row, parts, name in zip(rows, cells, names, strict=True):
        nameless = is_no_name(name)
        text = _text(row) if nameless else name[:MAX_NAME_LENGTH]
        reason = sieve.reason(row, text) or ("it has no name" if nameless else None)
        if reason and (nameless or row.number not in choices.keep_rows):
            left_out.append(LeftOut(row.number, text, reason, can_keep=not nameless))
        else:
            if layout.name is not None and choices.turn_names is not False:
                name = turned(name)
            pupil = Pupil(
                name[:MAX_NAME_LENGTH].strip(), _external_id(row.cell(layout.external_id))
            )
            entries.append(Entry(pupil, row, " ".join(parts), name))
    return entries, left_out


def _turning_notice(entries: list[Entry]) -> list[str]:
    for entry in entries:
        name = bare_name(entry.written)
        if turned(name) != name:
            example = f"“{name}” became “{entry.pupil.name}”"
            return [f"Names written “Last, First” were turned round: {example}."]
    return []


def _joined(parts: list[str]) -> str:
    """A dash or a spreadsheet's error in one cell stands for a part that the name lacks."""
    names = [bare_name(part) for part in parts]
    return " ".join(name for name in names if name.isdigit() or not is_no_name(name))


def _external_id(cell: str) -> str | None:
    # Exports write ="007" to stop Excel dropping the zeros.
    text = re.sub(r'^="(.*)"$', r"\1", tidy(cell)).strip()
    return text if 0 < len(text) <= MAX_ID_LENGTH else None


def _text(row: Row) -> str:
    return tidy(", ".join(row.filled[:3]))[:MAX_NAME_LENGTH]


def _why_nobody(left_out: list[LeftOut]) -> str:
    advice = "Check that the list has a column of pupils' names, or paste them in, one a line."
    if not left_out:
        return f"There are headings here, but no pupils below them. {advice}"
    last = left_out[-1]
    return f"No pupils were found. Row {last.row} was left out because {last.reason}. {advice}"
