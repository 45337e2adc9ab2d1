"""Count my hand: any cards, counted at an address that can be shared."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request

from tutor.cribbage.cards import PACK, Card, CardError, Suit
from tutor.cribbage.notation import has_suits, parse_cards, parse_ranks
from tutor.cribbage.score import Score
from tutor.cribbage.show import rank_combinations, score_show, split_starter
from tutor.web.access import anyone

LONGEST_CARDS = 300
PACK_BY_SUIT = [[card for card in PACK if card.suit is suit] for suit in Suit]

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
        pack=PACK_BY_SUIT,
    )
    return page, 422 if problem else 200


def _count(typed: str, crib: bool) -> Counted:
    if has_suits(typed):
        hand, starter = split_starter(parse_cards(typed))
        return Counted(hand, starter, score_show(hand, starter, crib), suited=True)
    cards = parse_ranks(typed)
    return Counted(*split_starter(cards), Score(rank_combinations(cards)), suited=False)
