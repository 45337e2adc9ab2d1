"""Migrations: the files in `migrations/`, each applied once, in order of name."""

from pathlib import Path

import sqlite_utils
from sqlite_utils.migrations import Migrations

MIGRATIONS = Migrations("cribbage-tutor")


def _register(script: Path) -> None:
    @MIGRATIONS(name=script.stem)
    def apply(db: sqlite_utils.Database) -> None:
        db.executescript(script.read_text(encoding="utf-8"))


for _script in sorted((Path(__file__).parent / "migrations").glob("*.sql")):
    _register(_script)
