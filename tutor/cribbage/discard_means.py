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
from operator import mul

from tutor.cribbage.cards import PACK, Card, Rank
from tutor.cribbage.show import rank_points, suit_combinations

#: Some cards' ranks, lowest first.
Ranks = tuple[Rank, ...]

_STAND_INS = {card.rank: card for card in PACK}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted([card.rank for card in cards]))


@cache
def patterns(size: int) -> tuple[Ranks, ...]:
    return tuple(combinations_with_replacement(Rank, size))


def mean_rank_points(known: Ranks, more: int, weights: Sequence[float]) -> float:
    """The mean of fifteens, pairs and runs, given a weight for each of `patterns(more)`."""
    return sum(map(mul, _scores(known, more), weights)) / sum(weights)


@cache
def _scores(known: Ranks, more: int) -> bytes:
    return bytes(
        rank_points([_STAND_INS[rank] for rank in known + ranks]) for ranks in patterns(more)
    )


class Unseen:
    """The cards that a player was not dealt."""

    def __init__(self, dealt: Sequence[Card]) -> None:
        seen = sum(card.bit for card in dealt)
        self.cards = [card for card in PACK if not card.bit & seen]
        self.by_rank = Counter(card.rank for card in self.cards)
        self.by_suit = Counter(card.suit for card in self.cards)
        self._starters = [self.by_rank[rank] for rank in Rank]
        self._one_of_each_suit = {card.suit: card for card in self.cards}
        self._knave_suits = [card.suit for card in self.cards if card.rank is Rank.JACK]

    def ways(self, size: int) -> list[int]:
        """How many sets of unseen cards make each of `patterns(size)`."""
        return [
            prod(comb(self.by_rank[rank], alike) for rank, alike in Counter(ranks).items())
            for ranks in patterns(size)
        ]

    def hand_mean(self, kept: Sequence[Card]) -> float:
        return mean_rank_points(ranks_of(kept), 1, self._starters) + self._suit_mean(kept)

    def _suit_mean(self, kept: Sequence[Card]) -> float:
        return sum(
            combination.points * self.by_suit[suit]
            for suit, starter in self._one_of_each_suit.items()
            for combination in suit_combinations(kept, starter, crib=False)
        ) / len(self.cards)

    def crib_suit_mean(self, laid: Sequence[Card], others: int, knaves: float = 1) -> float:
        """Flush and nobs in a crib of `laid` and some `others`, which are unseen.

        A knave is `knaves` times as likely as the average card to be among the others.
        """
        left, suit = len(self.cards), laid[0].suit
        mean = sum(self.by_suit[card.suit] for card in laid if card.rank is Rank.JACK) / left
        starters = sum(self.by_suit[suit] - 1 for suit in self._knave_suits)
        mean += knaves * others / left * starters / (left - 1)
        if all(card.suit is suit for card in laid):
            flush = len(laid) + others + 1
            mean += flush * comb(self.by_suit[suit], others + 1) / comb(left, others + 1)
        return mean
