"""Count my hand: any cards, counted or laid out at an address that can be shared."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request

from tutor.coaching.kinds.discard import Analysis
from tutor.cribbage.cards import Card, CardError
from tutor.cribbage.discards import rank_layouts
from tutor.cribbage.notation import has_suits, parse_cards, parse_ranks
from tutor.cribbage.rules import VARIANTS, Rules
from tutor.cribbage.score import Score
from tutor.cribbage.show import rank_combinations, score_show, split_starter
from tutor.web.access import anyone
from tutor.web.forms import LONGEST_CARDS

_PLAYERS = {"2": 2, "3": 3, "4": 4}

bp = Blueprint("counter", __name__)


@dataclass(frozen=True, slots=True)
class Counted:
    hand: tuple[Card, ...]
    starter: Card
    score: Score
    suited: bool


@bp.get("/count")
@anyone
def count() -> tuple[str, int]:
    typed, crib = request.args.get("cards", "")[:LONGEST_CARDS], "crib" in request.args
    counted = problem = None
    try:
        counted = _count(typed, crib) if "cards" in request.args else None
    except CardError as error:
        problem = str(error)
    page = render_template(
        "counter/count.html",
        typed=typed,
        crib=crib,
        counted=counted,
        problem=problem,
    )
    return page, 422 if problem else 200


@bp.get("/count/discards")
@anyone
def discards() -> tuple[str, int]:
    typed = request.args.get("cards", "")[:LONGEST_CARDS]
    own_crib = request.args.get("crib") != "opponent"
    players = _PLAYERS.get(request.args.get("players", "2")) or abort(404)
    rules = analysis = problem = None
    try:
        if "cards" in request.args:
            rules, analysis = _analyse(typed, players, own_crib)
    except CardError as error:
        problem = str(error)
    page = render_template(
        "counter/discards.html",
        typed=typed,
        own_crib=own_crib,
        players=players,
        rules=rules,
        analysis=analysis,
        problem=problem,
    )
    return page, 422 if problem else 200


def _analyse(typed: str, players: int, own_crib: bool) -> tuple[Rules, Analysis]:
    """The number of cards says which game it is."""
    suited = has_suits(typed)
    cards = parse_cards(typed) if suited else parse_ranks(typed)
    for rules in VARIANTS.values():
        if (rules.players, rules.dealt) == (players, len(cards)):
            ranking = rank_layouts(cards, rules, own_crib, suited=suited)
            return rules, Analysis(ranking, own_crib, suited)
    sizes = "five, six or eight" if players == 2 else "five"
    raise CardError(f"Give the {sizes} cards that you were dealt, not {len(cards)}.")


def _count(typed: str, crib: bool) -> Counted:
    if has_suits(typed):
        hand, starter = split_starter(parse_cards(typed))
        return Counted(hand, starter, score_show(hand, starter, crib), suited=True)
    cards = parse_ranks(typed)
    return Counted(*split_starter(cards), Score(rank_combinations(cards)), suited=False)
