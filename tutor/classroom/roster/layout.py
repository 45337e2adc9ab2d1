"""Working out which columns hold the names and the ids."""

from dataclasses import replace

from tutor.classroom.roster import headings
from tutor.classroom.roster.model import Column, Layout, Row
from tutor.classroom.roster.names import bare_name, is_email, is_full_name, looks_like_name, tidy

_ROWS_SAMPLED = 50
_SAMPLES_SHOWN = 3


def describe_columns(header: Row | None, rows: list[Row]) -> tuple[Column, ...]:
    header = header or Row(0, ())
    columns = []
    for index in range(max(len(row.cells) for row in [header, *rows])):
        heading = header.cell(index)
        secret = headings.heading_key(heading) in headings.SECRET
        samples = [] if secret else _values(rows, index)[:_SAMPLES_SHOWN]
        columns.append(Column(index, tidy(heading), tuple(map(tidy, samples))))
    return tuple(columns)


def find_layout(header: Row | None, rows: list[Row]) -> tuple[Layout, list[str]]:
    """The likeliest layout, and a notice for anything doubtful in it."""
    if header is None:
        return _guess(rows)
    layout = _from_headings(header, rows)
    layout, notices = (
        (layout, _doubts(layout, header, rows)) if layout.name_columns else _guess(rows)
    )
    ids = (i for i in _headed(header, headings.EXTERNAL_ID) if any(row.cell(i) for row in rows))
    return replace(layout, external_id=next(ids, None)), notices


def _values(rows: list[Row], index: int) -> list[str]:
    return [cell for row in rows[:_ROWS_SAMPLED] if (cell := row.cell(index))]


def _headed(header: Row, wanted: tuple[str, ...]) -> list[int]:
    """The columns under any of these headings, the preferred heading first."""
    keys = list(map(headings.heading_key, header.cells))
    return sorted(
        (i for i, key in enumerate(keys) if key in wanted), key=lambda i: wanted.index(keys[i])
    )


def _from_headings(header: Row, rows: list[Row]) -> Layout:
    def column(wanted: tuple[str, ...]) -> int | None:
        """The first that holds words, or better names: "Student" may stand over numbers."""
        found = [
            i for i in _headed(header, wanted) if any(map(str.isalpha, "".join(_values(rows, i))))
        ]
        return next((i for i in found if _holds_names(rows, i)), next(iter(found), None))

    first, last = column(headings.FIRST), column(headings.LAST)
    half = last if first is None else first
    if first is None or last is None:
        plain = column(headings.PLAIN)
        if half is None or plain is None or _includes(rows, plain, half):
            whole = column(headings.WHOLE + headings.PLAIN + headings.PERSON)
            if whole is not None:
                return Layout(name=whole)
        else:
            first, last = (plain, last) if first is None else (first, plain)
    if (second := column(headings.SECOND_SURNAME)) is not None:
        return Layout(first=first, middle=last, last=second)
    return Layout(first=first, middle=column(headings.SURNAME_PREFIX), last=last)


def _includes(rows: list[Row], whole: int, part: int) -> bool:
    pairs = [(row.cell(whole), row.cell(part)) for row in rows[:_ROWS_SAMPLED] if row.cell(part)]
    return sum(is_full_name(name) and piece in name for name, piece in pairs) * 2 > len(pairs)


def _doubts(layout: Layout, header: Row, rows: list[Row]) -> list[str]:
    keys = list(map(headings.heading_key, header.cells))
    notices = [
        f"More than one column is headed “{tidy(header.cell(index))}”. "
        f"Only column {index + 1} was read."
        for index in layout.name_columns
        if keys.count(keys[index]) > 1
    ]
    if layout.name is None and layout.first is None:
        notices.append("Only surnames were found. If there are first names, choose their column.")
    elif len(layout.name_columns) == 1 and not _holds_full_names(rows, layout.name_columns[0]):
        notices += [
            f"Column {index + 1} was not read. If it holds the rest of each name, choose it."
            for index in (layout.name_columns[0] - 1, layout.name_columns[0] + 1)
            if _holds_names(rows, index) and not headings.is_known(header.cell(index))
        ]
    return notices


def _holds_full_names(rows: list[Row], index: int) -> bool:
    values = _values(rows, index)
    return sum(is_full_name(bare_name(value)) for value in values) * 2 > len(values)


def _holds_names(rows: list[Row], index: int) -> bool:
    values = _values(rows, index)
    return sum(looks_like_name(bare_name(v)) and not is_email(v) for v in values) * 2 > len(values)


def _guess(rows: list[Row]) -> tuple[Layout, list[str]]:
    """With no headings to go by, names are the first words that differ from row to row."""
    width = max((len(row.cells) for row in rows), default=0)
    values = {index: _values(rows, index) for index in range(width)}
    worded = [index for index in values if any(map(str.isalpha, "".join(values[index])))]
    if len(worded) <= 1:
        return Layout(name=worded[0] if worded else 0), []
    fullest = max(len(values[index]) for index in worded)
    named = [
        index
        for index in worded
        if _holds_names(rows, index)
        and len(set(values[index])) * 2 > fullest
        and max(map(len, values[index])) > 1
    ]
    first = (named or worded)[0]
    if first + 1 in named and not _holds_full_names(rows, first):
        layout = Layout(first=first, last=first + 1)
        taken = f"column {first + 1} was read as the first name and column {first + 2} as the last"
    else:
        layout = Layout(name=first)
        taken = f"the names were taken from column {first + 1} alone"
    return layout, [f"No heading says where the names are, so {taken}. Check the columns."]
