"""The endless drills: one exercise after another, of one kind or on one skill."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.coaching.answers import Place
from tutor.coaching.catalogue import KIND_OF_SKILL, SKILLS
from tutor.coaching.drills import DRILLS, deal_nearest, has_drill
from tutor.coaching.exercise import Exercise
from tutor.coaching.kinds.count import Count
from tutor.coaching.standing import VERDICT_AFTER, standing_of, verdict
from tutor.coaching.weak_spots import NEWS_FOR, news
from tutor.web.access import anyone
from tutor.web.asking import Asking
from tutor.web.context import now, rng
from tutor.web.drilling import my_profile, my_spots, render_stage, wanted
from tutor.web.tickets import issue
from tutor.web.visitor import preferences

bp = Blueprint("drill", __name__)
bp.add_app_template_global(has_drill)


@bp.get("/drill")
@anyone
def drill() -> str:
    return _adaptive(Count)


@bp.get("/drill/<kind>")
@anyone
def kind(kind: str) -> str:
    return _adaptive(DRILLS.get(kind) or abort(404))


@bp.get("/drill/skill/<skill>")
@anyone
def skill(skill: str) -> ResponseReturnValue:
    chosen = SKILLS.get(skill) or abort(404)
    if not has_drill(skill):
        return redirect(url_for("lessons.lesson", slug=chosen.lesson))
    profile = my_profile()
    exercise = deal_nearest(KIND_OF_SKILL[skill], profile, rng(), now(), wanted(skill))
    return render_stage(
        "drill/_skill.html",
        chosen.name,
        asking=_issue(exercise, Place.SKILL),
        standing=standing_of(profile, skill),
        news=[spot for spot in news(my_spots(), profile) if spot.skill == skill],
    )


def _adaptive(kind: type[Exercise]) -> str:
    profile = my_profile()
    if kind is Count and preferences().deals == "random":
        exercise: Exercise = Count.deal_random(rng(), wanted())
    else:
        exercise = deal_nearest(kind, profile, rng(), now(), wanted())
    answered = profile.tally(kind.kind).answers
    return render_stage(
        "drill/_adaptive.html",
        kind.title,
        asking=_issue(exercise, Place.DRILL),
        verdict=verdict(profile, kind),
        news=[spot for spot in news(my_spots(), profile) if KIND_OF_SKILL[spot.skill] is kind],
        first_verdict=0 <= answered - VERDICT_AFTER < NEWS_FOR,
        answered=answered,
        needed=VERDICT_AFTER,
    )


def _issue(exercise: Exercise, place: Place) -> Asking:
    game = request.args.get("game") or None
    again = url_for(request.endpoint or "", **request.view_args or {}, game=game)
    return issue(exercise, place, next_url=again, page_url=again)
