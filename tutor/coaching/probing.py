"""The search for the hand that best serves an aim.

A hand tells most when it gives several doubtful habits their chance, and each would put the total
out by a different amount. The search starts from an ordinary hand and a few built for the most
needed skills, and then tries small changes to the best.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from tutor.coaching.aim import Aim, information
from tutor.coaching.exercise import Wanted
from tutor.coaching.kinds.count import dealing
from tutor.coaching.kinds.count.dealing import Cards
from tutor.coaching.kinds.count.exercise import Count, is_crib, size_of
from tutor.coaching.kinds.count.miscounts import rank_miscounts, suit_miscounts
from tutor.coaching.kinds.count.skills import SKILL_OF_FAULT
from tutor.cribbage.calls import call_out
from tutor.cribbage.score import Score
from tutor.cribbage.show import rank_combinations

#: A fault that the cards invite, and the error that it would most plainly make.
Sign = tuple[str, int]

_ORDINARY = 4
_BUILT = 3
_CHANGES = 12
#: With no need above this, there is little to find out and most hands are ordinary ones.
_SETTLED = 0.03
#: What a change must gain, so that hands get no more crowded than they need be.
_GAIN = 0.003


def best_count(aim: Aim, rng: Random, wanted: Wanted) -> Count:
    rules, crib = wanted.rules, is_crib(rng, wanted)
    needed = sorted(aim.needs, key=lambda skill: aim.needs[skill] * -rng.uniform(0.7, 1))
    settled = aim.needs[needed[0]] < _SETTLED
    if settled and rng.random() < 0.7:
        for _ in range(_ORDINARY):
            cards = dealing.table_cards(rng, rules, crib)
            if _worth(aim, cards, crib) >= 0:
                return Count.of(cards, crib, rules)

    starts = [(_worth(aim, *start), *start) for start in _starts(rng, needed, wanted, crib)]
    best, cards, crib = max(starts, key=lambda start: start[0])
    for _ in range(_CHANGES):
        other, other_crib = dealing.changed(rng, cards), crib
        if wanted.crib is None and rules.crib_size == rules.hand_size and other[0] != cards[0]:
            other_crib = is_crib(rng, wanted)
        if (worth := _worth(aim, other, other_crib)) > best + _GAIN:
            best, cards, crib = worth, other, other_crib
    held = rng.sample(cards[:-1], len(cards) - 1)
    return Count(tuple(held), cards[-1], crib, rules)


def _starts(
    rng: Random, needed: list[str], wanted: Wanted, crib: bool
) -> Iterator[tuple[Cards, bool]]:
    made = 0
    for skill in (needed[0], *needed):
        as_crib = crib if wanted.crib is not None else dealing.needs_crib(skill, wanted.rules, crib)
        if cards := dealing.built_cards(rng, skill, size_of(wanted.rules, as_crib), as_crib):
            yield cards, as_crib
            if (made := made + 1) == _BUILT:
                return


def _worth(aim: Aim, cards: Cards, crib: bool) -> float:
    *hand, starter = cards
    held = sum([card.tally for card in hand])
    pattern = held + starter.tally
    points, rank_signs = _by_rank(pattern)
    signs = dict(rank_signs)
    for miscount in suit_miscounts(hand, starter, crib):
        if miscount.invited:
            signs.setdefault(miscount.fault, miscount.error)
    if error := dealing.pattern_points(held) - points:
        signs["starter-ignored"] = error

    by_error: dict[int, float] = {}
    for fault, error in signs.items():
        by_error[error] = by_error.get(error, 0) + aim.doubts[fault]
    # Summed in the order of the signs, since a set's order would make a seeded deal vary.
    skills = {SKILL_OF_FAULT[fault]: None for fault in signs}
    return sum(map(information, by_error.values())) + sum([aim.worths[skill] for skill in skills])


@lru_cache(maxsize=10_000)
def _by_rank(pattern: int) -> tuple[int, tuple[Sign, ...]]:
    cards = dealing.cards_of_pattern(pattern)
    score = Score(rank_combinations(cards))
    signs: dict[str, int] = {}
    for miscount in rank_miscounts(cards, call_out(score)):
        if miscount.invited:
            signs.setdefault(miscount.fault, miscount.error)
    return score.total, tuple(signs.items())
