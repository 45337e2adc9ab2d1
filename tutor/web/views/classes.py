"""The list of classes, making one, and its overview."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from tutor.store import classes
from tutor.web.access import teachers_only
from tutor.web.class_access import taught_class
from tutor.web.context import store

bp = Blueprint("classes", __name__)


@bp.get("/classes/<int:class_id>")
@teachers_only
def overview(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(class_id)
    pupils = classes.pupils_of(store(), class_id)
    return render_template("classes/overview.html", school_class=school_class, pupils=pupils)
