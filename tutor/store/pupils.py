"""Putting pupils into classes, changing them and taking them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tutor.classroom.school_class import NamesInUse, Pupil
from tutor.store import learners
from tutor.store.classes import pupils_of, read_pupil
from tutor.store.database import Store
from tutor.store.learners import NameTakenError


@dataclass(frozen=True, slots=True)
class StoredCard:
    """What is kept of a sign-in card. Without the secret key, it gives no code away."""

    salt: str
    hash: str


@dataclass(frozen=True, slots=True)
class Newcomer:
    name: str
    external_id: str | None = None
    card: StoredCard | None = None
    #: None to make a new learner.
    learner_id: int | None = None


def add_pupils(
    store: Store,
    class_id: int,
    newcomers: Sequence[Newcomer],
    now: datetime,
    batch: str | None = None,
) -> list[Pupil]:
    """Add them all, numbering any namesakes. A learner with a card takes the class's name."""
    added = []
    with store.writing():
        names = NamesInUse(pupils_of(store, class_id))
        for new in newcomers:
            name = names.take(new.name)
            learner_id = new.learner_id or learners.add_learner(store, now).id
            salt, card_hash = (new.card.salt, new.card.hash) if new.card else (None, None)
            pupil_id = store.insert(
                "pupils",
                class_id=class_id,
                learner_id=learner_id,
                name=name,
                listed_as=new.name,
                external_id=new.external_id,
                batch=batch,
                card_salt=salt,
                card_hash=card_hash,
                joined_at=now.isoformat(),
            )
            if new.card:
                _name_learner(store, learner_id, name)
            added.append(
                Pupil(pupil_id, class_id, learner_id, name, new.external_id, new.name, salt)
            )
    return added


def added_in_batch(
    store: Store, class_id: int, batch: str, since: datetime | None = None
) -> list[Pupil]:
    sql = "SELECT * FROM pupils WHERE class_id = ? AND batch = ? AND joined_at >= ? ORDER BY id"
    rows = store.rows(sql, class_id, batch, since.isoformat() if since else "")
    return [read_pupil(row) for row in rows]


def rename_pupil(store: Store, pupil: Pupil, name: str) -> None:
    """Raises NameTakenError. A name that the learner chose for their own account is untouched."""
    with store.writing():
        others = (each for each in pupils_of(store, pupil.class_id) if each.id != pupil.id)
        if name in NamesInUse(others):
            raise NameTakenError(name)
        store.write("UPDATE pupils SET name = ? WHERE id = ?", name, pupil.id)
        if pupil.has_card:
            _name_learner(store, pupil.learner_id, name)


def set_external_id(store: Store, pupil: Pupil, external_id: str | None) -> None:
    store.write("UPDATE pupils SET external_id = ? WHERE id = ?", external_id, pupil.id)


def remove_pupil(store: Store, pupil: Pupil) -> None:
    """A pupil with a card and no other class loses their account too."""
    store.write("DELETE FROM pupils WHERE id = ?", pupil.id)


def find_by_card(store: Store, card_hash: str) -> Pupil | None:
    row = store.row("SELECT * FROM pupils WHERE card_hash = ?", card_hash)
    return read_pupil(row) if row else None


def replace_card(store: Store, pupil: Pupil, card: StoredCard) -> None:
    """The old card stops working, and whoever signed in with it is signed out."""
    with store.writing():
        sql = "UPDATE pupils SET card_salt = ?, card_hash = ? WHERE id = ? AND card_hash NOT NULL"
        if store.write(sql, card.salt, card.hash, pupil.id):
            learners.sign_out_everywhere(store, pupil.learner_id)


def signed_in_pupils(store: Store, class_id: int) -> set[int]:
    sql = "SELECT id FROM pupils JOIN sign_ins USING (learner_id) WHERE class_id = ?"
    return {row["id"] for row in store.rows(sql, class_id)}


def anyone_has_come(store: Store, class_id: int) -> bool:
    """Whether any pupil is signed in, or has ever answered anything."""
    sql = """
        SELECT 1 FROM pupils WHERE class_id = ? AND (
            EXISTS (SELECT 1 FROM sign_ins WHERE learner_id = pupils.learner_id)
            OR EXISTS (SELECT 1 FROM answers WHERE learner_id = pupils.learner_id)
        ) LIMIT 1
    """
    return bool(store.value(sql, class_id))


def sign_class_out(store: Store, class_id: int) -> None:
    pupils = "SELECT learner_id FROM pupils WHERE class_id = ?"
    store.write(f"DELETE FROM sign_ins WHERE learner_id IN ({pupils})", class_id)


def _name_learner(store: Store, learner_id: int, name: str) -> None:
    store.write("UPDATE learners SET name = ? WHERE id = ?", name, learner_id)
