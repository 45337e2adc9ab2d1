"""Taking a name, signing in and out, and looking after an account."""

import hmac

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.store import answers, learners
from tutor.store.learners import Learner
from tutor.web import visitor
from tutor.web.access import anyone, learners_only, me
from tutor.web.accounts import check_password, enter_account, open_account, take_password
from tutor.web.context import store
from tutor.web.credentials import guess, hash_code, hash_password
from tutor.web.forms import FormError, go_to, next_url, refuse, text_field

bp = Blueprint("account", __name__)


@bp.app_template_global()
def guest_answers() -> int:
    """How many answers would be left behind if this guest signed in or out."""
    learner = visitor.current_learner()
    return answers.count_answers(store(), learner.id) if learner and learner.is_guest else 0


@bp.route("/sign-up", methods=["GET", "POST"])
@anyone
def sign_up() -> ResponseReturnValue:
    learner = visitor.current_learner()
    if learner and not learner.is_guest:
        return go_to(url_for(".settings"))
    if request.method != "POST":
        return render_template("account/sign_up.html")
    try:
        code = open_account()
    except FormError as error:
        return refuse("account/sign_up.html", error)
    return render_template("account/recovery_code.html", code=code, onward=next_url("/"))


@bp.route("/sign-in", methods=["GET", "POST"])
@anyone
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("account/sign_in.html")
    try:
        learner = learners.find_by_name(store(), text_field("name", "your name"))
        learner = check_password(learner, "That name and password do not match.")
    except FormError as error:
        return refuse("account/sign_in.html", error)
    enter_account(learner, stay="stay" in request.form)
    return go_to(next_url("/"))


@bp.post("/sign-out")
@anyone
def sign_out() -> ResponseReturnValue:
    learner = visitor.current_learner()
    if learner and "everywhere" in request.form:
        learners.sign_out_everywhere(store(), learner.id)
    visitor.sign_out()
    flash("You have signed out.")
    response = go_to(url_for(".sign_in"))
    response.headers["Clear-Site-Data"] = '"cache"'
    return response


@bp.route("/recover", methods=["GET", "POST"])
@anyone
def recover() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("account/recover.html")
    try:
        name = text_field("name", "your name")
        learner = guess(lambda: _holder_of_code(name, request.form.get("code", "")), name)
        if learner is None:
            raise FormError("That name and recovery code do not match.", "code")
        password_hash = hash_password(request.form.get("password", ""))
    except FormError as error:
        return refuse("account/recover.html", error)
    code = take_password(learner, password_hash)
    return render_template("account/recovery_code.html", code=code, onward="/")


@bp.get("/account")
@anyone
def settings() -> str:
    return render_template("account/settings.html")


@bp.route("/account/password", methods=["GET", "POST"])
@learners_only
def change_password() -> ResponseReturnValue:
    learner = me()
    if not learner.has_password:
        return go_to(url_for(".settings"))
    if request.method != "POST":
        return render_template("account/password.html")
    try:
        check_password(learner, "That is not your password.")
        password_hash = hash_password(request.form.get("new_password", ""), "new_password")
    except FormError as error:
        return refuse("account/password.html", error)
    code = take_password(learner, password_hash)
    return render_template("account/recovery_code.html", code=code, onward=url_for(".settings"))


@bp.route("/account/delete", methods=["GET", "POST"])
@learners_only
def delete() -> ResponseReturnValue:
    learner = me()
    if request.method != "POST":
        return render_template("account/delete.html")
    try:
        if learner.has_password:
            check_password(learner, "That is not your password.")
        elif not learner.is_guest:
            raise FormError("Your teacher made this account. Ask them to delete it.", status=403)
    except FormError as error:
        return refuse("account/delete.html", error)
    learners.delete_learner(store(), learner.id)
    visitor.sign_out()
    flash("Your record has been deleted.")
    return go_to("/")


def _holder_of_code(name: str, code: str) -> Learner | None:
    learner = learners.find_by_name(store(), name)
    stored = learners.recovery_hash(store(), learner.id) if learner else ""
    return learner if hmac.compare_digest(stored, hash_code(code)) else None
