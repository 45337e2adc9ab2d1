"""A score is its combinations; a total is only their sum."""

from dataclasses import dataclass
from enum import StrEnum

from tutor.cribbage.cards import Card


class Kind(StrEnum):
    FIFTEEN = "fifteen"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    # The rest are pegged as the game goes along, never counted in a show.
    THIRTY_ONE = "thirty-one"
    GO = "go"
    HEELS = "heels"


@dataclass(frozen=True, slots=True)
class Combination:
    """Cards that score together. In the play, three or four alike are one PAIR of 6 or 12."""

    kind: Kind
    cards: tuple[Card, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Score:
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return sum(combination.points for combination in self.combinations)

    def of(self, kind: Kind) -> tuple[Combination, ...]:
        return tuple(combination for combination in self.combinations if combination.kind is kind)
