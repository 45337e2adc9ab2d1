"""The figures in discard_tables.json, which `discard_derivation` works out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb
from pathlib import Path
from statistics import fmean
from typing import Self

from tutor.cribbage.cards import Rank
from tutor.cribbage.discard_means import Ranks, patterns

TABLES = Path(__file__).with_suffix(".json")
AVERAGE_CRIBS = "average crib"

#: A figure for each pattern of ranks, by its `pattern_name`.
Table = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Habits:
    """What an opponent tends to lay out."""

    #: For each of `patterns(3)`, how readily such cards come as their discard and the starter.
    weights: tuple[float, ...]
    #: How much likelier than the average card a knave is to be laid out.
    knave_bias: float

    @classmethod
    def from_rates(cls, rates: Table) -> Self:
        """`rates` says how often two ranks are laid out by a player who was dealt them."""
        rate = {pair: rates[pattern_name(pair)] for pair in patterns(2)}
        # Any one of three cards may be the starter, which leaves the other two as the discard.
        weights = (sum(rate[pair] for pair in combinations(three, 2)) for three in patterns(3))
        ways = {pair: comb(4, 2) if pair[0] is pair[1] else 4 * 4 for pair in rate}
        knaves = fmean(
            [pair.count(Rank.JACK) for pair in rate], [rate[pair] * ways[pair] for pair in rate]
        )
        return cls(tuple(weights), knave_bias=knaves / (2 / len(Rank)))


def pattern_name(ranks: Ranks) -> str:
    return "".join(rank.letter for rank in ranks)


def rates_name(dealt: int, own_crib: bool) -> str:
    return f"laid out from {dealt} to {'own' if own_crib else 'other'} crib"


@cache
def random_habits() -> Habits:
    return Habits((1,) * len(patterns(3)), knave_bias=1)


@cache
def skilled_habits(dealt: int, own_crib: bool) -> Habits:
    """How a good player lays out from `dealt` cards, to a crib that is or is not their own."""
    return Habits.from_rates(_tables()[rates_name(dealt, own_crib)])


def average_crib(laid: Ranks) -> float:
    """Mean fifteens, pairs and runs of one or three cards with any four from the rest."""
    return _tables()[AVERAGE_CRIBS][pattern_name(laid)]


@cache
def _tables() -> Mapping[str, Table]:
    tables: Mapping[str, Table] = json.loads(TABLES.read_text(encoding="utf-8"))
    return tables
