"""A learner's progress: as a page, as JSON and as a spreadsheet."""

from flask import Blueprint, Response, jsonify

from tutor.coaching.standing import standings
from tutor.web.access import anyone
from tutor.web.drilling import my_profile

bp = Blueprint("progress", __name__)


@bp.get("/progress.json")
@anyone
def as_json() -> Response:
    profile = my_profile()
    skills = [
        {
            "id": each.skill.id,
            "name": each.skill.name,
            "status": each.status,
            "seen": each.seen,
            "estimate": round(each.estimate, 3),
            "low": round(each.low, 3),
            "high": round(each.high, 3),
        }
        for each in standings(profile)
    ]
    return jsonify(answers=profile.answers, skills=skills)
