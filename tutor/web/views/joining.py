"""A pupil's way in: a sign-in card or a class code."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from tutor.store import learners, pupils
from tutor.web import visitor
from tutor.web.access import anyone
from tutor.web.context import store
from tutor.web.credentials import guess, hash_code
from tutor.web.forms import go_to

bp = Blueprint("joining", __name__)


@bp.post("/code")
@anyone
def code() -> ResponseReturnValue:
    card_hash = hash_code(request.form.get("code", ""))
    pupil = guess(lambda: pupils.find_by_card(store(), card_hash)) or abort(404)
    visitor.sign_in(learners.find_learner(store(), pupil.learner_id) or abort(404), stay=False)
    return go_to("/")
