"""The names of the files in an instance folder, and the lock that says it is in use."""

import sqlite3
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from tutor.settings import SetupError

DATABASE_FILE = "tutor.db"
KEY_FILE = "secret.key"


def claim(folder: Path, alone: bool = False) -> sqlite3.Connection:
    """Hold the folder until the connection is closed. Many may hold it, unless one is `alone`.

    An empty SQLite file is a lock that works on every system and dies with its process.
    """
    lock = sqlite3.connect(folder / "in-use.lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        if alone:
            raise SetupError(f"A server is using the data in {folder}. Stop it first.") from error
        raise SetupError(f"The data in {folder} is being restored. Try again shortly.") from error
    return lock


def backup_path(folder: Path, label: str, suffix: str = "") -> Path:
    """An unused, dated name in the instance's own backups folder."""
    return dated_path(folder / "backups", label, suffix)


def dated_path(parent: Path, label: str, suffix: str = "") -> Path:
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (parent / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in names if not path.exists())
