"""Adding pupils from a class list: paste or upload, preview, correct, add."""

import secrets
from collections.abc import Sequence

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.classroom.enrolment import Line, plan_import
from tutor.classroom.roster import ENCODINGS, MAX_BYTES, Split
from tutor.store import classes, pupils
from tutor.store.pupils import Newcomer
from tutor.web.access import teachers_only
from tutor.web.class_access import taught_class
from tutor.web.class_codes import new_card
from tutor.web.context import now, store
from tutor.web.forms import FormError, go_to, refuse
from tutor.web.roster_form import Reading, fingerprint, posted_reading
from tutor.web.templating import plural

bp = Blueprint("rosters", __name__)


@bp.route("/classes/<int:class_id>/pupils/add", methods=["GET", "POST"])
@teachers_only
def add(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(class_id)
    form = {"school_class": school_class, "max_bytes": MAX_BYTES}
    if request.method != "POST":
        return render_template("classes/add_pupils.html", **form)
    try:
        reading = posted_reading()
    except FormError as error:
        return refuse("classes/add_pupils.html", error, **form)
    adding = request.form.get("do") == "add"
    if adding and not reading.problem and (onward := _import(class_id, reading)):
        return go_to(onward)
    lines = _plan(class_id, reading)
    page = render_template(
        "classes/preview.html",
        school_class=school_class,
        reading=reading,
        lines=lines,
        seen={"seen": fingerprint(lines), "batch": secrets.token_hex(8)},
        changed=adding,
        encodings=ENCODINGS,
        splits={split.value: split.label for split in Split},
    )
    return page, 422 if reading.problem else 200


def _plan(class_id: int, reading: Reading) -> list[Line]:
    different = set(request.form.getlist("different"))
    return plan_import(reading.roster.pupils, classes.pupils_of(store(), class_id), different)


def _import(class_id: int, reading: Reading) -> str | None:
    """Write what the preview showed, once, and say where to go. None if it would now differ."""
    batch = request.form.get("batch", "")[:32]
    with store().writing():
        added = pupils.added_in_batch(store(), class_id, batch)
        if not added:
            lines = _plan(class_id, reading)
            if fingerprint(lines) != request.form.get("seen"):
                return None
            _save_ids(lines)
            listed = (line.listed for line in lines if line.added_as)
            newcomers = [Newcomer(each.name, each.external_id, new_card()) for each in listed]
            added = pupils.add_pupils(store(), class_id, newcomers, now(), batch)
    if not added:
        flash("Saved. Nobody was added.")
        return url_for("pupils.index", class_id=class_id)
    flash(f"Added {plural(len(added), 'pupil')}.")
    return url_for("pupils.cards", class_id=class_id, batch=batch)


def _save_ids(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.match and line.brings_id:
            pupils.set_external_id(store(), line.match, line.listed.external_id)
