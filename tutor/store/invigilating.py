"""A teacher's changes to an assignment that is under way, and what they do to its attempts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from tutor.classroom.assignments import Allowance, Assignment
from tutor.classroom.attempts import Work
from tutor.store.assignments import (
    find_assignment,
    save_allowance,
    save_assignment,
    work_of,
    works_of,
)
from tutor.store.attempts import hand_in, save_attempt, settle
from tutor.store.database import Store
from tutor.store.reports import pupils_set


def class_works(store: Store, assignment: Assignment, now: datetime) -> dict[int, Work]:
    """The work of each pupil whom it is for, by learner."""
    learners = [pupil.learner_id for pupil in pupils_set(store, assignment)]
    works = works_of(store, [assignment], learners, now)
    return {work.learner_id: work for work in works.values()}


def change(store: Store, assignment: Assignment, now: datetime) -> None:
    """Save new terms: an edit, a Start or a release."""
    with _keeping_in_step(store, assignment.id, now):
        save_assignment(store, assignment)


def end(store: Store, assignment: Assignment, now: datetime) -> None:
    """Close it for everyone. A second End stops those who were let back in after the first."""
    if assignment.ended_at is None:
        change(store, replace(assignment, ended_at=now), now)
        return
    with _keeping_in_step(store, assignment.id, now):
        for work in class_works(store, assignment, now).values():
            if work.is_open:
                if work.running:
                    hand_in(store, work, work.running)
                save_allowance(store, work, replace(work.allowance, reopened_at=None))


def allow(store: Store, work: Work, allowance: Allowance) -> None:
    with _keeping_in_step(store, work.assignment.id, work.now):
        save_allowance(store, work, allowance)


def reopen(store: Store, assignment: Assignment, learner_id: int, now: datetime) -> None:
    with _keeping_in_step(store, assignment.id, now):
        work = work_of(store, assignment, learner_id, now)
        save_allowance(store, work, work.reopened())
        if work.unfinished:
            save_attempt(store, work.resumed(work.unfinished))


@contextmanager
def _keeping_in_step(store: Store, assignment_id: int, now: datetime) -> Iterator[None]:
    """What ran out stays finished, but a pupil whom the closing cut short may now carry on."""

    def works() -> dict[int, Work]:
        assignment = find_assignment(store, assignment_id)
        return class_works(store, assignment, now) if assignment else {}

    with store.writing():
        settle(store, now, assignment_id)
        before = works()
        yield
        for learner_id, work in works().items():
            if work.is_open and (was := before.get(learner_id)) and was.cut_short:
                save_attempt(store, was.resumed(was.cut_short))
        settle(store, now, assignment_id)
