"""The page that offers every drill."""

from flask import Blueprint, render_template

from tutor.coaching.catalogue import SKILLS
from tutor.coaching.drills import DRILLS
from tutor.coaching.kinds.count import Count
from tutor.coaching.standing import status_of, verdict
from tutor.web.access import anyone
from tutor.web.drilling import my_profile

bp = Blueprint("practice", __name__)


@bp.get("/practice")
@anyone
def hub() -> str:
    profile = my_profile()
    return render_template(
        "practice/hub.html",
        verdict=verdict(profile, Count),
        kinds=DRILLS.values(),
        statuses={skill: status_of(profile, skill) for skill in SKILLS},
    )
