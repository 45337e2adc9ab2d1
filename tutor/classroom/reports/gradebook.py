"""Every pupil's mark on every assignment. No mark is not a mark of nothing."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tutor.classroom.assignments import Assignment
from tutor.classroom.attempts import Attempt, State, Work
from tutor.classroom.school_class import Pupil

NOT_ASSIGNED = "Not assigned"
DONE = "Done"
_QUIZ_WORDS = {
    State.NOT_OPEN: "Not open yet",
    State.NOT_STARTED: "Not started",
    State.WORKING: "Working",
    State.FINISHED: "Finished",
    State.ABSENT: "Absent",
}
_LESSON_WORDS = _QUIZ_WORDS | {
    State.WORKING: "Begun",
    State.FINISHED: DONE,
    State.ABSENT: "Not done",
}


def state_words(assignment: Assignment, state: State) -> str:
    """What a teacher is told, on every page and in every file."""
    return (_LESSON_WORDS if assignment.lesson else _QUIZ_WORDS)[state]


class Grade(NamedTuple):
    """One pupil on one assignment. A tuple, because a gradebook has thousands."""

    status: str
    #: The finished attempt that gives the mark, if there is one.
    attempt: Attempt | None = None

    @property
    def share(self) -> float | None:
        return self.attempt.right / self.attempt.size if self.attempt else None


def grade_of(work: Work, lessons_done: Container[tuple[int, str]] = ()) -> Grade:
    """`lessons_done` holds a learner's id with the slug of each lesson that they have finished."""
    assignment = work.assignment
    if not assignment.is_for(work.learner_id):
        return Grade(NOT_ASSIGNED)
    if not assignment.lesson:
        return Grade(_QUIZ_WORDS[work.state], work.counted)
    if (work.learner_id, assignment.lesson) in lessons_done:
        return Grade(DONE)
    return Grade(_LESSON_WORDS[work.state if work.state is State.NOT_OPEN else State.ABSENT])


def average(grades: Iterable[Grade]) -> float | None:
    """The mean share of right answers, over the grades that have a mark."""
    shares = [share for grade in grades if (share := grade.share) is not None]
    return fmean(shares) if shares else None


@dataclass(frozen=True, slots=True)
class Column:
    assignment: Assignment
    grades: Sequence[Grade]

    @property
    def average(self) -> float | None:
        return average(self.grades)

    @property
    def assigned(self) -> int:
        return sum(grade.status != NOT_ASSIGNED for grade in self.grades)

    @property
    def done(self) -> int:
        return sum(bool(grade.attempt) or grade.status == DONE for grade in self.grades)


@dataclass(frozen=True, slots=True)
class Gradebook:
    pupils: Sequence[Pupil]
    columns: Sequence[Column]

    def rows(self) -> Iterable[tuple[Pupil, list[Grade], float | None]]:
        for place, pupil in enumerate(self.pupils):
            grades = [column.grades[place] for column in self.columns]
            yield pupil, grades, average(grades)


def gradebook(
    pupils: Sequence[Pupil],
    assignments: Sequence[Assignment],
    works: Mapping[tuple[int, int], Work],
    lessons_done: Container[tuple[int, str]],
) -> Gradebook:
    columns = [
        Column(each, [grade_of(works[each.id, pupil.learner_id], lessons_done) for pupil in pupils])
        for each in assignments
    ]
    return Gradebook(pupils, columns)
