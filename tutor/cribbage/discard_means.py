"""The mean worth of a hand or a crib, over every way that the unseen cards can fall.

Fifteens, pairs and runs depend on ranks alone, and three unknown cards have only 455 rank
patterns. So a mean is a row of scores, filled from the scorer, weighted by how often each pattern
comes. Flush and nobs add on separately.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from operator import itemgetter, mul

from tutor.cribbage.cards import PACK, Card, Rank, Suit
from tutor.cribbage.show import rank_points, suit_combinations

#: Some cards' ranks, lowest first.
Ranks = tuple[Rank, ...]

_STAND_INS = {card.rank: card for card in PACK}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted([card.rank for card in cards]))


@cache
def patterns(size: int) -> tuple[Ranks, ...]:
    return tuple(combinations_with_replacement(Rank, size))


def weighted_points(known: Ranks, more: int, weights: Sequence[float]) -> float:
    """Fifteens, pairs and runs, summed over `patterns(more)` with a weight for each."""
    points: float = sum(map(mul, _scores(known, more), weights))
    return points


@cache
def _scores(known: Ranks, more: int) -> bytes:
    return bytes(
        rank_points([_STAND_INS[rank] for rank in known + ranks]) for ranks in patterns(more)
    )


class Unseen:
    """The cards that a player was not dealt."""

    def __init__(self, dealt: Sequence[Card]) -> None:
        seen = sum(card.bit for card in dealt)
        cards = [card for card in PACK if not card.bit & seen]
        self._left = len(cards)
        by_rank = Counter([card.rank for card in cards])
        self._by_rank = [by_rank[rank] for (rank,) in patterns(1)]
        self._by_suit = Counter([card.suit for card in cards])
        self._one_of_each_suit = {card.suit: card for card in cards}
        self._starters_for_unseen_knaves = sum(
            self._by_suit[card.suit] - 1 for card in cards if card.rank is Rank.JACK
        )

    def ways(self, size: int) -> list[int]:
        """How many sets of unseen cards make each of `patterns(size)`."""
        choices = [comb(left, alike) for alike in range(size + 1) for left in self._by_rank]
        return [prod(factors(choices)) for factors in _factors(size)]

    def hand_mean(self, kept: Sequence[Card]) -> float:
        points = weighted_points(ranks_of(kept), 1, self._by_rank)
        for suit, starter in self._one_of_each_suit.items():
            for combination in suit_combinations(kept, starter, crib=False):
                points += combination.points * self._by_suit[suit]
        return points / self._left

    def crib_suit_mean(self, laid: Sequence[Card], others: int, knave_bias: float = 1) -> float:
        """Flush and nobs in a crib of `laid` and some `others`, which are unseen.

        A knave is `knave_bias` times as likely as the average card to be among the others.
        """
        left, suit = self._left, laid[0].suit
        mean = sum([self._by_suit[card.suit] for card in laid if card.rank is Rank.JACK]) / left
        mean += knave_bias * others / left * self._starters_for_unseen_knaves / (left - 1)
        if all(card.suit is suit for card in laid):
            flush = len(laid) + others + 1
            mean += flush * comb(self._by_suit[suit], others + 1) / comb(left, others + 1)
        return mean


class UnseenRanks(Unseen):
    """The same when the suits dealt are not known: no flush, and nobs at its average."""

    def hand_mean(self, kept: Sequence[Card]) -> float:
        points = weighted_points(ranks_of(kept), 1, self._by_rank)
        return (points + ranks_of(kept).count(Rank.JACK) * self._nobs_starters) / self._left

    def crib_suit_mean(self, laid: Sequence[Card], others: int, knave_bias: float = 1) -> float:
        from_others = knave_bias * others * self._by_rank[Rank.JACK - 1] / (self._left - 1)
        return (ranks_of(laid).count(Rank.JACK) + from_others) * self._nobs_starters / self._left

    @property
    def _nobs_starters(self) -> float:
        return (self._left - self._by_rank[Rank.JACK - 1]) / len(Suit)


@cache
def _factors(size: int) -> "list[itemgetter[tuple[int, ...]]]":
    """For each pattern, what picks its factors out of the `choices` of `Unseen.ways`."""
    # The first choice, no aces, is always 1. Without it a lone factor would not come in a tuple.
    return [
        itemgetter(0, *(len(Rank) * alike + rank - 1 for rank, alike in Counter(ranks).items()))
        for ranks in patterns(size)
    ]
