"""A pupil's side of assigned work: what is due, an attempt, and its results."""

from dataclasses import replace

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.classroom.assignments import Feedback
from tutor.classroom.attempts import GRACE, Attempt, State, Work
from tutor.coaching.answers import Answer, Place
from tutor.store import attempts
from tutor.store.attempts import Question
from tutor.web.access import learners_only
from tutor.web.asking import Asking, advance, seconds_taken
from tutor.web.context import now, rng, store
from tutor.web.forms import go_to, is_htmx
from tutor.web.quiz_access import my_attempt, my_work
from tutor.web.telling import Telling
from tutor.web.visitor import current_learner
from tutor.web.work_lists import Task, tasks_of

bp = Blueprint("quizzes", __name__)


@bp.app_template_global()
def my_tasks() -> list[Task]:
    learner = current_learner()
    return tasks_of(learner.id) if learner else []


@bp.get("/quizzes")
@learners_only
def index() -> str:
    return render_template("quizzes/index.html")


@bp.get("/quizzes/<int:assignment_id>")
@learners_only
def quiz(assignment_id: int) -> ResponseReturnValue:
    school_class, work = my_work(assignment_id)
    if work.assignment.lesson:
        return redirect(url_for("lessons.lesson", slug=work.assignment.lesson))
    if is_htmx():
        # The waiting page asks whether the quiz has opened.
        return ("", 204) if work.state is State.NOT_OPEN else _to_results(work)
    shown = {attempt.number: attempt for attempt in work.results}
    chosen = shown.get(request.args.get("attempt", max(shown, default=0), type=int))
    return render_template(
        "quizzes/quiz.html",
        school_class=school_class,
        work=work,
        chosen=chosen,
        questions=attempts.questions_of(store(), chosen.id) if chosen else [],
    )


@bp.post("/quizzes/<int:assignment_id>/begin")
@learners_only
def begin(assignment_id: int) -> ResponseReturnValue:
    _, work = my_work(assignment_id)
    # The number keeps an old page's button from using up a later attempt.
    if work.can_begin and request.form.get("number") == str(len(work.attempts) + 1):
        return go_to(url_for(".attempt", attempt_id=attempts.begin_attempt(store(), work, rng())))
    if work.running:
        return go_to(url_for(".attempt", attempt_id=work.running.id))
    return _to_results(work)


@bp.get("/attempts/<int:attempt_id>")
@learners_only
def attempt(attempt_id: int) -> ResponseReturnValue:
    """The question at `turn`, or else the first one unanswered, going round from `after`."""
    _, work, mine = my_attempt(attempt_id)
    turn = request.args.get("turn", 0, type=int)
    question = attempts.question_at(store(), mine.id, turn) if 0 < turn <= mine.size else None
    if question and question.answer and work.tells(mine):
        return _stage(work, mine, question, telling=_telling(work, mine, question, question.answer))
    if work.finished_at(mine):
        return _to_results(work)
    if work.seconds_left(mine) == 0:
        return _stage(work, mine, None)
    if question is None or question.answer:
        question = _next_question(mine, request.args.get("after", turn, type=int))
    if question is None:
        return _to_results(work)
    return _stage(work, mine, question, asking=_asking(work, mine, question))


@bp.post("/attempts/<int:attempt_id>/<int:turn>")
@learners_only
def answer(attempt_id: int, turn: int) -> ResponseReturnValue:
    with store().writing():
        _, work, mine = my_attempt(attempt_id)
        question = attempts.question_at(store(), mine.id, turn) or abort(404)
        # Hints count on from the form's own number, so that a double tap takes just one.
        posted = replace(_asking(work, mine, question), hints_taken=0)
        asking, mark = advance(posted, request.form)
        asking = replace(asking, hints_taken=max(asking.hints_taken, question.hints))
        if question.answer:
            is_repeat = mark is not None and asking.entry == question.answer.entry
            return _onward(work, mine, turn, stands=not is_repeat)
        if work.finished_at(mine):
            return _to_results(work, late=1)
        if mark:
            seconds = seconds_taken(request.form.get("asked", 0.0, type=float), work.now)
            hints = asking.hints_taken
            given = Answer(asking.exercise, asking.entry, mark, now(), Place.QUIZ, hints, seconds)
            attempts.save_answer(store(), work, mine.id, question.position, given)
            return _onward(work, mine, turn)
        draft = question.draft if asking.error else asking.entry
        attempts.save_draft(store(), mine.id, question.position, asking.hints_taken, draft, now())
    return _stage(work, mine, question, asking=asking), asking.status


@bp.route("/attempts/<int:attempt_id>/hand-in", methods=["GET", "POST"])
@learners_only
def hand_in(attempt_id: int) -> ResponseReturnValue:
    _, work, mine = my_attempt(attempt_id)
    if work.finished_at(mine):
        return _to_results(work)
    if request.method != "POST":
        return render_template("quizzes/hand_in.html", work=work, attempt=mine)
    attempts.hand_in(store(), work, mine)
    return _to_results(work)


def _next_question(attempt: Attempt, after: int) -> Question | None:
    left = set(range(1, attempt.size + 1)) - attempts.turns_answered(store(), attempt.id)
    turn = min(left, key=lambda turn: (turn <= after, turn), default=0)
    return attempts.question_at(store(), attempt.id, turn)


def _asking(work: Work, attempt: Attempt, question: Question) -> Asking:
    options = work.assignment.options
    return Asking(
        question.exercise,
        action=url_for(".answer", attempt_id=attempt.id, turn=question.turn),
        hidden={"asked": request.form.get("asked", f"{now().timestamp():.1f}")},
        style=options.style,
        can_switch=False,
        can_hint=options.hints,
        judged=False,
        button="Check" if work.tells(attempt) else "Save",
        hints_taken=question.hints,
        entry=question.draft,
    )


def _telling(work: Work, attempt: Attempt, question: Question, answer: Answer) -> Telling:
    if not work.finished_at(attempt):
        onward = url_for(".attempt", attempt_id=attempt.id, after=question.turn)
        return Telling(answer, question.diagnosis, onward)
    results = url_for(".attempt", attempt_id=attempt.id)
    return Telling(answer, question.diagnosis, results, "Your results")


def _onward(work: Work, attempt: Attempt, turn: int, stands: bool = False) -> ResponseReturnValue:
    """To the mark if each is told at once, and otherwise to the next question or the results."""
    url = url_for(
        ".attempt",
        attempt_id=attempt.id,
        turn=turn if work.assignment.options.feedback is Feedback.EACH else None,
        after=turn,
        note="stands" if stands else "saved",
    )
    return redirect(url, 303)


def _to_results(work: Work, late: int | None = None) -> ResponseReturnValue:
    return go_to(url_for(".quiz", assignment_id=work.assignment.id, late=late))


def _stage(
    work: Work,
    attempt: Attempt,
    question: Question | None,
    asking: Asking | None = None,
    telling: Telling | None = None,
) -> Response:
    """With no question, time is up. htmx replaces the progress and the clock along with it."""
    page = render_template(
        "quizzes/_stage.html" if is_htmx() else "quizzes/attempt.html",
        work=work,
        attempt=attempt,
        question=question,
        asking=asking,
        telling=telling,
        answered=attempts.turns_answered(store(), attempt.id),
        grace=GRACE.seconds,
    )
    return Response(page, headers={"HX-Retarget": "#quiz", "HX-Reswap": "innerHTML"})
