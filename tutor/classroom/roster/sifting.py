"""Telling pupils from titles, totals and teachers."""

import re

from tutor.classroom.roster import headings
from tutor.classroom.roster.model import Row

_PEOPLE = r"(?:pupils?|students?|children|members?|players?|schüler|élèves|alumnos|alunni)"
_SUMMARY = re.compile(
    r"(?:(?:class|grand|overall|group) )?(?:(?:sub)?totals?|averages?|avg|median|maximum|minimum"
    r"|points possible|summe|gesamt|insgesamt|anzahl|durchschnitt|mittelwert|moyenne|effectif"
    r"|promedio|totale|totaal|gemiddelde|totalt|summa|yhteensä|razem|średnia|итого"
    rf"|(?:total )?(?:number|no\.) (?:of {_PEOPLE}|on roll))(?: {_PEOPLE}| in class| score)?"
    rf"[\W\d]*{_PEOPLE}?|\d+ {_PEOPLE}(?: in (?:all|total))?"
    r"|(?:count|sum|mean|boys|girls|males|females) ?[:=] ?\d.*",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"page \d+(?: ?(?:of|/) ?\d+)?"
    r"|(?:printed|exported|generated|downloaded)(?::| on| at| by| \d).*",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r".*:|#+ .*|(?:teacher|class|date|school|room):.*"
    r"|(?:class|year|grade|form|group|table|room|period|klasse|classe|clase|groep) \d.*"
    r"|.*\b(?:class list|class register|roster|cribbage club|klassenliste|['’]s class)\b.*",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"[\W_]*|[\d\s.,:/%()-]+|#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!)"
)
_ADULTS = frozenset({
    "teacher", "editingteacher", "noneditingteacher", "instructor", "ta", "teachingassistant",
    "aide", "proctor", "staff", "administrator", "admin", "manager", "designer", "observer",
    "guardian", "parent", "relative", "lehrer", "lehrkraft", "enseignant", "profesor", "docente",
})  # fmt: skip


def is_no_name(name: str) -> bool:
    return bool(_NO_NAME.fullmatch(name))


def is_title_or_total(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (_TITLE, _FOOTER, _SUMMARY))


class Sieve:
    """Knows, for one table, why a row is no pupil."""

    def __init__(self, header: Row | None, name_columns: tuple[int, ...], names: list[str]) -> None:
        self._keys = list(map(headings.heading_key, header.cells)) if header else []
        self._header_number = header.number if header else 0
        self._name_columns = name_columns
        self._roles = [i for i, key in enumerate(self._keys) if key in headings.ROLE]
        self._statuses = [i for i, key in enumerate(self._keys) if key == "status"]
        self._is_canvas = not {"sisuserid", "sisloginid", "section"}.isdisjoint(self._keys)
        # A list of "Table 1", "Table 2" and so on is a list of teams.
        self._has_titles = not all(map(_TITLE.fullmatch, names))

    def reason(self, row: Row, name: str) -> str | None:
        if row.number < self._header_number:
            return "it is above the headings"
        if _SUMMARY.fullmatch(name):
            return "it is a summary row"
        if _FOOTER.fullmatch(name) or (self._has_titles and _TITLE.fullmatch(name)):
            return "it looks like a title or a note"
        if self._repeats_header(row):
            return "it repeats the headings"
        if self._is_canvas and name in ("Student, Test", "Test Student"):
            return "it is Canvas's test student"
        for index in self._roles:
            if (role := headings.heading_key(row.cell(index))) in _ADULTS:
                return f"its role is {role}"
        if any(headings.heading_key(row.cell(index)) == "tobedeleted" for index in self._statuses):
            return "it is marked to be deleted"
        return None

    def _repeats_header(self, row: Row) -> bool:
        return all(
            index < len(self._keys)
            and headings.heading_key(row.cell(index)) == self._keys[index] != ""
            for index in self._name_columns
        )
