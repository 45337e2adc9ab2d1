"""The steps that the learners' and the teachers' account forms share."""

from flask import request

from tutor.store import answers, learners
from tutor.store.learners import Learner, NameTakenError
from tutor.web import visitor
from tutor.web.context import now, store
from tutor.web.credentials import guess, hash_code, hash_password, new_code, password_matches
from tutor.web.forms import FormError, text_field


def open_account() -> str:
    """Make an account from the posted name and password, and sign it in.

    A guest keeps their history. Returns the recovery code; raises FormError.
    """
    name = text_field("name", "a name")
    password_hash = hash_password(request.form.get("password", ""))
    with store().writing():
        guest = visitor.current_learner()
        learner = guest if guest and guest.is_guest else learners.add_learner(store(), now())
        try:
            learners.take_name(store(), learner.id, name)
        except NameTakenError:
            message = "Someone here has that name already. Add an initial or a number."
            raise FormError(message, "name") from None
        return take_password(learner, password_hash, stay="stay" in request.form)


def enter_account(learner: Learner, stay: bool) -> None:
    """Sign in. If the form says `bring`, the guest at this browser brings their work along."""
    with store().writing():
        guest = visitor.current_learner()
        if guest and guest.is_guest and guest.id != learner.id and "bring" in request.form:
            learners.absorb_guest(store(), guest.id, learner.id)
            answers.rebuild_profile(store(), learner.id)
        visitor.sign_in(learner, stay)


def take_password(learner: Learner, password_hash: str, stay: bool = False) -> str:
    """Set a password and sign in afresh. Returns the recovery code that goes with it."""
    code = new_code(groups=4)
    with store().writing():
        learners.set_password(store(), learner.id, password_hash)
        learners.set_recovery_code(store(), learner.id, hash_code(code))
        visitor.sign_in(learner, stay)
    return code


def check_password(learner: Learner | None, refusal: str) -> Learner:
    """`learner`, if the posted password is theirs. Raises FormError."""
    stored = learners.password_hash(store(), learner.id) if learner else ""
    typed = request.form.get("password", "")
    if (
        guess(lambda: password_matches(stored, typed), learner.name if learner else None)
        and learner
    ):
        return learner
    raise FormError(refusal, "password")
