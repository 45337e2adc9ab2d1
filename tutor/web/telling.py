"""A marked answer, ready for `tell` in exercises/frame.html to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tutor.coaching import clarifying
from tutor.coaching.answers import Answer
from tutor.coaching.diagnosis import Diagnosis
from tutor.coaching.kinds.count import Count
from tutor.coaching.kinds.count.miscounts import Miscount
from tutor.cribbage.calls import Call
from tutor.cribbage.score import Combination, Score


@dataclass(frozen=True, slots=True)
class Telling:
    answer: Answer
    diagnosis: Diagnosis
    next_url: str | None = None
    next_label: str = "Next"
    #: With these hidden fields, the learner is asked which combination they missed.
    clarify_with: Mapping[str, str] = field(default_factory=dict)
    clarification: str | None = None
    focus: bool = True

    @property
    def taps(self) -> dict[Call, str]:
        """The calls to offer for a tap while the diagnosis is a guess, and what each sends."""
        if not self.clarify_with or self.clarification is not None:
            return {}
        return {call: missed for missed, call in clarifying.suspects(self.answer).items()}

    @property
    def missed(self) -> tuple[Combination, ...]:
        """What a count left out: known if the diagnosis is exact, and otherwise its best guess."""
        count = self.answer.exercise
        if not isinstance(count, Count) or self.answer.mark.right:
            return ()
        if self._tapped:
            return self._tapped.parts
        if count.score.total == self.answer.mark.short:
            return count.score.combinations
        miscounts = self._miscounts if self.diagnosis.confident else ()
        guessed = tuple(part for miscount in miscounts for part in miscount.missed)
        return guessed or count.missed(self.answer.entry)

    @property
    def only_some(self) -> bool:
        """`missed` is worth more than was lost, so only some of it can have been left out."""
        if self._tapped:
            return self._tapped.points > self.answer.mark.short
        return any(
            Score(each.missed).total > Score(each.imagined).total - each.error
            for each in self._miscounts
        )

    @property
    def imagined(self) -> tuple[Combination, ...]:
        """What the likeliest explanation of a called total counted that is not there."""
        return tuple(part for miscount in self._miscounts for part in miscount.imagined)

    @property
    def _tapped(self) -> Call | None:
        if not self.clarification:
            return None
        return clarifying.suspects(self.answer).get(self.clarification)

    @property
    def _miscounts(self) -> tuple[Miscount, ...]:
        count = self.answer.exercise
        # An over-count is only ever asked about, so there a weaker guess will do.
        if isinstance(count, Count) and (self.diagnosis.confident or self.answer.mark.over):
            return count.account(self.answer.entry, self.diagnosis.faults)
        return ()
