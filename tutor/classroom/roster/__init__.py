"""Reading a class list from pasted text, CSV, TSV or xlsx."""

from tutor.classroom.roster.decoding import ENCODINGS
from tutor.classroom.roster.model import (
    MAX_BYTES,
    MAX_NAME_LENGTH,
    MAX_ROWS,
    Choices,
    Column,
    Layout,
    LeftOut,
    Pupil,
    Roster,
    RosterError,
    Split,
)
from tutor.classroom.roster.reader import read_roster

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_NAME_LENGTH",
    "MAX_ROWS",
    "Choices",
    "Column",
    "Layout",
    "LeftOut",
    "Pupil",
    "Roster",
    "RosterError",
    "Split",
    "read_roster",
]
