"""The instance folder: the database and the secret key."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from tutor.store.database import Store
from tutor.store.schema import MIGRATIONS

DATABASE_FILE = "tutor.db"
KEY_FILE = "secret.key"


@dataclass(frozen=True, slots=True)
class Instance:
    store: Store
    secret_key: str


def open_instance(folder: Path) -> Instance:
    """Open the data in `folder`, creating or migrating it as needed."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    store = Store(folder / DATABASE_FILE)
    MIGRATIONS.apply(store.db)
    return Instance(store, _secret_key(folder / KEY_FILE))


def _secret_key(file: Path) -> str:
    file.touch(mode=0o600)
    if not file.read_text(encoding="ascii").strip():
        file.write_text(secrets.token_hex(32), encoding="ascii")
    return file.read_text(encoding="ascii").strip()
