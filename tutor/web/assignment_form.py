"""Reading the terms of an assignment, and of one pupil's allowance, from their forms."""

from dataclasses import replace
from datetime import datetime

from flask import request

from tutor.classroom.assignments import Allowance, Assignment, Counting, Feedback, Options
from tutor.classroom.attempts import Work
from tutor.classroom.local_time import TimeError, read_local, write_local
from tutor.classroom.school_class import SchoolClass
from tutor.store import assignments, classes
from tutor.web.context import now, store
from tutor.web.forms import FormError, choice_field, number_field, text_field

MOST_ATTEMPTS = 10
MOST_MINUTES = 600


def read_terms(school_class: SchoolClass, old: Assignment) -> Assignment:
    """`old` as the form would have it. Raises FormError."""
    begun = assignments.begun_by(store(), old)
    opens_at = old.opens_at if begun else _opening(school_class, old)
    due_at = _due("due_at", school_class, old.due_at)
    if opens_at and due_at and due_at <= opens_at:
        raise FormError("It must be due after it opens.", "due_at")
    chosen = _chosen(school_class)
    return replace(
        old,
        title=text_field("title", "it a name"),
        opens_at=opens_at,
        due_at=due_at,
        chosen=chosen and chosen | begun,
        options=old.options if old.lesson else _options(old.options, bool(begun)),
    )


def read_allowance(school_class: SchoolClass, work: Work) -> Allowance:
    """Raises FormError."""
    extra_minutes = number_field("extra_minutes", 0, MOST_MINUTES, blank=0)
    due_at, usual = _due("due_at", school_class, work.allowance.due_at), work.assignment.due_at
    if due_at and usual and due_at < usual and due_at != work.allowance.due_at:
        raise FormError("That is before the class’s own due time. Give a later one.", "due_at")
    return work.allowed(extra_minutes, due_at)


def _opening(school_class: SchoolClass, old: Assignment) -> datetime | None:
    opens_at = _time("opens_at", school_class, old.opens_at, late=False)
    if "wait" not in request.form:
        return opens_at or min(old.opens_at or now(), now())
    if opens_at:
        raise FormError("Give an opening time or wait for Start, not both.", "opens_at")
    return None


def _due(field: str, school_class: SchoolClass, old: datetime | None) -> datetime | None:
    due_at = _time(field, school_class, old, late=True)
    if due_at and due_at != old and due_at <= now():
        raise FormError("That time has passed already.", field)
    return due_at


def _time(
    field: str, school_class: SchoolClass, old: datetime | None, late: bool
) -> datetime | None:
    typed = request.form.get(field, "").strip()
    if typed == write_local(old, school_class.zone):
        return old
    try:
        return read_local(typed, school_class.zone, late=late) if typed else None
    except TimeError as error:
        raise FormError(str(error), field) from error


def _chosen(school_class: SchoolClass) -> frozenset[int] | None:
    ticked = set(request.form.getlist("pupil"))
    pupils = classes.pupils_of(store(), school_class.id)
    chosen = frozenset(pupil.learner_id for pupil in pupils if str(pupil.id) in ticked)
    if ticked and not chosen:
        raise FormError("Those pupils are no longer in the class. Choose again.")
    return chosen or None


def _options(old: Options, begun: bool) -> Options:
    options = replace(
        old,
        minutes=number_field("minutes", 1, MOST_MINUTES, blank=0) or None,
        attempts=number_field("attempts", 1, MOST_ATTEMPTS, blank=1),
        counting=Counting(choice_field("counting", list(Counting))),
    )
    if begun:
        return options
    hands = choice_field("hands", ("same", "shuffled", "twins"))
    return replace(
        options,
        twins=hands == "twins",
        # Twins have the same totals, so in the same order they could still be copied.
        shuffled=hands != "same",
        style=choice_field("style", ("call", "show")),
        hints=choice_field("hints", ("off", "on")) == "on",
        feedback=Feedback(choice_field("feedback", list(Feedback))),
    )
