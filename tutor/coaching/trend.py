"""A learner's counting over time, in stretches of about equal length."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

FEWEST_HANDS = 10
MOST_STRETCHES = 10
_FEWEST_TIMED = 3


@dataclass(frozen=True, slots=True)
class Stretch:
    #: The place of its first hand among all that the learner has counted, from 1.
    first: int
    hands: int
    rights: int
    short: float
    over: float
    #: The totals called right without a hint or an interruption, and their mean time.
    timed: int
    mean_seconds: float | None
    ended_at: datetime

    @property
    def last(self) -> int:
        return self.first + self.hands - 1

    @property
    def short_per_ten(self) -> float:
        return round(10 * self.short / self.hands, 1)

    @property
    def over_per_ten(self) -> float:
        return round(10 * self.over / self.hands, 1)

    @property
    def seconds(self) -> float | None:
        """None when too few hands were timed to say."""
        if self.mean_seconds is None or self.timed < _FEWEST_TIMED:
            return None
        return round(self.mean_seconds, 1)


def stretch_lengths(hands: int) -> list[int]:
    stretches = min(MOST_STRETCHES, max(1, hands // FEWEST_HANDS))
    ends = [hands * each // stretches for each in range(stretches + 1)]
    return [end - start for start, end in pairwise(ends) if end > start]


def trend_sentence(stretches: Sequence[Stretch]) -> str:
    """The figures as they stand. It draws no conclusion, since a stretch may be only ten hands."""
    if not stretches:
        return ""
    first, last = stretches[0], stretches[-1]
    if len(stretches) == 1:
        hands = "one hand" if last.hands == 1 else f"{last.hands} hands"
        return f"You have given away {_points(last.short)} in {hands}."
    if not any(stretch.short for stretch in stretches):
        return f"You have not given away a point in {last.last:,} hands."
    lately = f"Lately you have given away {_points(last.short_per_ten)} in ten hands"
    if first.short_per_ten == last.short_per_ten:
        return f"{lately}, as you did at first."
    return f"{lately}; at first it was {first.short_per_ten:g}."


def _points(number: float) -> str:
    return "one point" if number == 1 else f"{number:g} points" if number else "no points"
