"""The default drill: one hand after another, chosen for this learner."""

from flask import Blueprint, render_template, url_for

from tutor.coaching.answers import Place
from tutor.coaching.dealer import next_count
from tutor.coaching.exercise import Wanted
from tutor.coaching.kinds.count import Count
from tutor.coaching.profile import Profile
from tutor.cribbage.rules import VARIANTS
from tutor.store.answers import load_profile
from tutor.web.access import anyone
from tutor.web.context import now, rng, store
from tutor.web.forms import is_htmx
from tutor.web.tickets import issue
from tutor.web.visitor import current_learner, preferences

bp = Blueprint("drill", __name__)


@bp.get("/drill")
@anyone
def drill() -> str:
    learner, chosen = current_learner(), preferences()
    profile = load_profile(store(), learner.id) if learner else Profile()
    crib = {"hands": False, "cribs": True}.get(chosen.shows)
    wanted = Wanted(rules=VARIANTS[chosen.game], crib=crib)
    if chosen.deals == "random":
        count = Count.deal_random(rng(), wanted)
    else:
        count = next_count(profile, rng(), now(), wanted)
    asking = issue(count, Place.DRILL, next_url=url_for(".drill"))
    template = "drill/_stage.html" if is_htmx() else "drill/drill.html"
    return render_template(template, asking=asking, profile=profile)
