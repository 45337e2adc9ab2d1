"""Backups: one zip file holding the database and the secret key."""

import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tutor.settings import SetupError
from tutor.store.folder import DATABASE_FILE, KEY_FILE, backup_path, claim
from tutor.store.schema import applied_migrations, read_only

_CONTENTS = (DATABASE_FILE, KEY_FILE)
# The write-ahead log holds answers that have not reached the database file yet.
_LIVE_FILES = (*_CONTENTS, f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, sqlite3.DatabaseError)


def write_backup(folder: Path, target: Path) -> None:
    """Copy the data as it stands at one moment, even while a server writes. Raises SetupError."""
    if not (folder / DATABASE_FILE).exists():
        raise SetupError(f"There is no data in {folder} to back up.")
    if target.exists():
        raise SetupError(f"{target} is there already. Choose another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # Built aside and then moved, so that a file under the target's name is always whole.
        with TemporaryDirectory(dir=target.parent) as scratch:
            copy, packed = Path(scratch, DATABASE_FILE), Path(scratch, "backup.zip")
            with read_only(folder / DATABASE_FILE) as live, closing(sqlite3.connect(copy)) as saved:
                live.backup(saved)
            packed.touch(mode=0o600)
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(copy, DATABASE_FILE)
                archive.write(folder / KEY_FILE, KEY_FILE)
            packed.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"No backup was written: {error}.") from error


def restore_backup(folder: Path, source: Path) -> Path | None:
    """Put a backup in place. Returns where the data that it replaced is kept, if there was any."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(claim(folder, alone=True)), TemporaryDirectory(dir=folder) as scratch:
            _unpack(source, Path(scratch))
            # Moved, not backed up: the data being replaced may be too damaged to read.
            old = [folder / name for name in _LIVE_FILES if (folder / name).exists()]
            kept = backup_path(folder, "replaced") if old else None
            if kept:
                kept.mkdir(parents=True)
                for file in old:
                    file.replace(kept / file.name)
            for name in _CONTENTS:
                Path(scratch, name).replace(folder / name)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"The backup could not be restored: {error}.") from error
    return kept


def _unpack(source: Path, scratch: Path) -> None:
    refusal = f"{source} is not a whole Cribbage Tutor backup, so nothing was changed."
    try:
        with zipfile.ZipFile(source) as archive:
            for name in _CONTENTS:
                (scratch / name).touch(mode=0o600)
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        with read_only(scratch / DATABASE_FILE) as database:
            sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ours = applied_migrations(scratch / DATABASE_FILE)
    except _DAMAGE as error:
        raise SetupError(refusal) from error
    if not (sound and ours and (scratch / KEY_FILE).stat().st_size):
        raise SetupError(refusal)
