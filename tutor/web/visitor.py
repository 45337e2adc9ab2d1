"""Who is at this browser.

The cookie holds a random token from the first visit. Nothing is stored until the visitor first
saves something; then a guest's row is made and tied to that token.
"""

import hashlib
import secrets
from dataclasses import replace

from flask import g, session

from tutor.store import learners
from tutor.store.learners import Learner, Preferences
from tutor.web.context import now, store


def browser_id() -> str:
    """The hash of this browser's token, so that a copy of the database signs nobody in."""
    if "token" not in session:
        session["token"] = secrets.token_urlsafe(24)
        session.permanent = True
    return hashlib.sha256(session["token"].encode()).hexdigest()


def current_learner() -> Learner | None:
    if "learner" not in g:
        g.learner = learners.find_signed_in(store(), browser_id()) if "token" in session else None
        if g.learner is None and session.get("signed_in"):
            # The server has revoked this sign-in. Its open tabs must not write to a new guest.
            session.clear()
    learner: Learner | None = g.learner
    return learner


def preferences() -> Preferences:
    learner = current_learner()
    return learner.preferences if learner else Preferences()


def ensure_learner() -> Learner:
    """The current learner, or a new guest. It may write, so it is for POSTs only."""
    if learner := current_learner():
        return learner
    with store().writing():
        # Look again under the lock: a double tap sends two first answers at once.
        learner = learners.find_signed_in(store(), browser_id())
        if learner is None:
            learner = learners.add_learner(store(), now())
            learners.add_sign_in(store(), browser_id(), learner.id, now())
    g.learner = learner
    return learner


def prefer(**chosen: str) -> None:
    learner = ensure_learner()
    learners.save_preferences(store(), learner.id, replace(learner.preferences, **chosen))
    g.learner = learners.find_learner(store(), learner.id)


def sign_in(learner: Learner, stay: bool) -> None:
    """Start afresh as `learner`. Unless they `stay`, closing the browser signs them out."""
    sign_out()
    learners.add_sign_in(store(), browser_id(), learner.id, now())
    session["signed_in"] = True
    session.permanent = stay
    g.learner = learners.find_learner(store(), learner.id)


def sign_out() -> None:
    """Forget this browser. A guest could never be found again, so their record goes too."""
    learner = learners.find_signed_in(store(), browser_id())
    if learner and learner.is_guest:
        learners.delete_learner(store(), learner.id)
    elif learner:
        learners.remove_sign_in(store(), browser_id())
    session.clear()
    g.pop("csrf_token", None)
    g.learner = None
