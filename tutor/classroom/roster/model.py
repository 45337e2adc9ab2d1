"""What goes into the reading of a class list, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 2000
MAX_NAME_LENGTH = 80
MAX_ID_LENGTH = 255
MAX_COLUMNS = 256
# Titles and headings are looked for in this many rows at the top.
TOP_ROWS = 25
# Reading stops here, which is enough to know that a list is too long.
ROWS_READ = TOP_ROWS + MAX_ROWS + 1


class RosterError(ValueError):
    """The list cannot be read. The message tells a teacher what to do about it."""


class Split(StrEnum):
    """How text is cut into rows and columns."""

    LINES = "lines"
    LIST = "list"
    COMMA = "comma"
    SEMICOLON = "semicolon"
    TAB = "tab"
    BAR = "bar"

    @property
    def label(self) -> str:
        if self is Split.LINES:
            return "One pupil a line"
        if self is Split.LIST:
            return "Several pupils a line"
        return f"Columns with {self}s between"


@dataclass(frozen=True)
class Layout:
    """Which column holds what, counting from 0. A whole `name` overrules its parts."""

    name: int | None = None
    first: int | None = None
    middle: int | None = None
    last: int | None = None
    external_id: int | None = None

    @property
    def name_columns(self) -> tuple[int, ...]:
        if self.name is not None:
            return (self.name,)
        parts = (self.first, self.middle, self.last)
        return tuple(dict.fromkeys(part for part in parts if part is not None))


@dataclass(frozen=True)
class Choices:
    """A teacher's corrections. Whatever is None is worked out from the list."""

    encoding: str | None = None
    sheet: str | None = None
    split: Split | None = None
    header: bool | None = None
    layout: Layout | None = None
    turn_names: bool | None = None
    keep_rows: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Pupil:
    name: str
    external_id: str | None = None


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    samples: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.header or f"Column {self.index + 1}"


@dataclass(frozen=True)
class LeftOut:
    """A row that gave no pupil. If `can_keep`, `Choices.keep_rows` brings it back."""

    row: int
    text: str
    reason: str
    can_keep: bool


@dataclass(frozen=True)
class Roster:
    """At least one pupil, with all that a preview needs to show how they were found."""

    pupils: tuple[Pupil, ...]
    notices: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    columns: tuple[Column, ...]
    layout: Layout
    header: bool
    turn_names: bool
    encoding: str | None
    split: Split | None
    sheet: str | None
    sheets: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    """A row that is not blank, numbered as its owner's spreadsheet or editor shows it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and 0 <= index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """The rows of a list, and how they were got."""

    rows: list[Row]
    notices: tuple[str, ...] = ()
    encoding: str | None = None
    split: Split | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
