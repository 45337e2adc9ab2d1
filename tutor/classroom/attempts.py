"""The rules of an attempt: when it may begin, when it is over, and what its pupil may see."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from tutor.classroom.assignments import Allowance, Assignment, Counting, Feedback

#: An answer that was on its way as time ran out still counts.
GRACE = timedelta(seconds=15)


class State(StrEnum):
    NOT_OPEN = "not-open"
    NOT_STARTED = "not-started"
    WORKING = "working"
    FINISHED = "finished"
    #: It closed and they never began. That is no score, rather than a score of nothing.
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Attempt:
    id: int
    number: int
    #: When the time limit began to run: later than the beginning, if it has been reopened.
    clock_from: datetime
    #: The last answer, hint or claim.
    active_at: datetime
    #: None while it runs, and also from running out until it is next settled: ask `Work`.
    finished_at: datetime | None
    size: int
    answered: int
    right: int


@dataclass(frozen=True, slots=True)
class Work:
    """One pupil's part in one assignment, as it stands at one moment."""

    assignment: Assignment
    learner_id: int
    allowance: Allowance
    attempts: tuple[Attempt, ...]
    now: datetime

    @property
    def closes_at(self) -> datetime | None:
        return self.assignment.closes_at(self.allowance)

    @property
    def has_closed(self) -> bool:
        return self.assignment.has_closed(self.now, self.allowance)

    @property
    def is_open(self) -> bool:
        return self.assignment.has_opened(self.now) and not self.has_closed

    @property
    def minutes(self) -> int | None:
        """This pupil's time limit."""
        minutes = self.assignment.options.minutes
        return minutes and minutes + self.allowance.extra_minutes

    def deadline(self, attempt: Attempt) -> datetime | None:
        limit = attempt.clock_from + timedelta(minutes=self.minutes) if self.minutes else None
        return min(filter(None, (limit, self.closes_at)), default=None)

    def finished_at(self, attempt: Attempt) -> datetime | None:
        if attempt.finished_at:
            return attempt.finished_at
        deadline = self.deadline(attempt)
        if deadline and self.now > deadline + GRACE:
            return deadline
        return attempt.active_at if self.assignment.archived else None

    def seconds_left(self, attempt: Attempt) -> float | None:
        """Nought in the grace, when an answer is still taken but no question is shown."""
        deadline = self.deadline(attempt)
        return max(0, (deadline - self.now).total_seconds()) if deadline else None

    @property
    def running(self) -> Attempt | None:
        return next((each for each in self.attempts if not self.finished_at(each)), None)

    @property
    def finished(self) -> tuple[Attempt, ...]:
        return tuple(each for each in self.attempts if self.finished_at(each))

    @property
    def attempts_left(self) -> int:
        """A release of withheld results ends second tries, but an absent pupil keeps a first."""
        usual = 1 if self.assignment.released_at else self.assignment.options.attempts
        return max(0, max(usual, self.allowance.attempts) - len(self.attempts))

    @property
    def can_begin(self) -> bool:
        is_quiz = not self.assignment.lesson
        return is_quiz and self.is_open and not self.running and self.attempts_left > 0

    @property
    def state(self) -> State:
        if self.attempts:
            return State.WORKING if self.running else State.FINISHED
        if self.has_closed:
            return State.ABSENT
        return State.NOT_STARTED if self.is_open else State.NOT_OPEN

    @property
    def counted(self) -> Attempt | None:
        """The finished attempt that gives the score."""
        finished, counting = self.finished, self.assignment.options.counting
        if counting is Counting.BEST:
            return max(finished, key=lambda attempt: attempt.right, default=None)
        return finished[0 if counting is Counting.FIRST else -1] if finished else None

    def shows(self, attempt: Attempt) -> bool:
        """Whether the pupil may know anything of its marks, and so whether the tutor may."""
        match self.assignment.options.feedback:
            case Feedback.EACH:
                return True
            case Feedback.END:
                return self.finished_at(attempt) is not None
            case Feedback.RELEASED:
                # An earlier attempt's marks would help with one that is under way.
                return self.assignment.released_at is not None and not self.running

    def tells(self, attempt: Attempt) -> bool:
        """Whether its marks may be on the screen. Earlier ones are put away while another runs."""
        return self.shows(attempt) and self.running in (None, attempt)

    @property
    def results(self) -> tuple[Attempt, ...]:
        return tuple(filter(self.tells, self.finished))

    @property
    def unfinished(self) -> Attempt | None:
        """The last attempt, if it is over with questions unanswered."""
        last = self.attempts[-1] if self.attempts else None
        return last if last and self.finished_at(last) and last.answered < last.size else None

    @property
    def cut_short(self) -> Attempt | None:
        """The unfinished attempt, if the quiz closed on it while it still had time."""
        attempt, closed = self.unfinished, self.closes_at
        if not (attempt and closed and (stopped := self.finished_at(attempt))):
            return None
        ran_out = self.minutes and stopped >= attempt.clock_from + timedelta(minutes=self.minutes)
        return attempt if stopped >= closed and not ran_out else None

    def resumed(self, attempt: Attempt) -> Attempt:
        """Running again with the time that it had left, or with the whole limit if that ran out."""
        used = (self.finished_at(attempt) or self.now) - attempt.clock_from
        if self.minutes and used >= timedelta(minutes=self.minutes):
            used = timedelta()
        return replace(attempt, clock_from=self.now - used, finished_at=None, active_at=self.now)

    def allowed(self, extra_minutes: int, due_at: datetime | None) -> Allowance:
        """A new due time of the pupil's own also lets them in after an End."""
        allowance = replace(self.allowance, extra_minutes=extra_minutes, due_at=due_at)
        is_new = due_at and due_at != self.allowance.due_at
        return replace(allowance, reopened_at=self.now) if is_new else allowance

    def reopened(self) -> Allowance:
        """Lets the pupil in again: to carry on if they were cut short, or else to start afresh."""
        granted = len(self.attempts) + (0 if self.unfinished or self.running else 1)
        attempts = max(granted, self.allowance.attempts)
        return replace(self.allowance, reopened_at=self.now, attempts=attempts)
