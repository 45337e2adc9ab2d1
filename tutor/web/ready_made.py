"""Ready-made sets: each lesson's quiz, each unit's review, and each pupil's own weak spots."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain, zip_longest

from tutor.classroom.sets import Fixed, Generated, Item, QuizSet, WeakSpots, skill_set
from tutor.coaching.catalogue import KIND_OF_SKILL
from tutor.course.blocks.tasks import Practice
from tutor.course.lesson import Lesson
from tutor.web.context import whole_course

_LESSON_QUIZ = 10
_UNIT_REVIEW = 15
#: A lesson's practice is a taste. Its quiz deals more of the same.
_FRESH_IN_A_LESSON_QUIZ = 6


@cache
def _all() -> dict[str, QuizSet]:
    made = [QuizSet("weak-spots", "Your own weak spots", (WeakSpots(_LESSON_QUIZ),))]
    for unit in whole_course().units:
        quizzes = [quiz for quiz in map(_lesson_quiz, unit.lessons) if quiz.items]
        made += quizzes
        if len(quizzes) > 1:
            made.append(QuizSet(f"unit-{unit.slug}", f"{unit.title}: review", _review(quizzes)))
    return {each.key: each for each in made}


def ready_made_set(key: str) -> QuizSet | None:
    """By a key such as "lesson-fifteens", "unit-counting" or "skill-double-run"."""
    return _all().get(key) or skill_set(key)


def _lesson_quiz(lesson: Lesson) -> QuizSet:
    """The lesson's own exercises as a warm-up, then fresh ones like those of its practice."""
    requests = [
        Generated(
            KIND_OF_SKILL[wanted.skill].kind,
            1,
            wanted.skill,
            wanted.rules.key,
            wanted.difficulty and wanted.difficulty.value,
            None if part.taught is None else tuple(sorted(part.taught)),
        )
        for part in lesson.body.parts
        if isinstance(part, Practice)
        for wanted in part.wanted
        if wanted.skill
    ]
    fresh = [requests[n % len(requests)] for n in range(_FRESH_IN_A_LESSON_QUIZ) if requests]
    fixed = map(Fixed, lesson.exercises[: _LESSON_QUIZ - len(fresh)])
    return QuizSet(f"lesson-{lesson.slug}", lesson.title, (*fixed, *_gathered(fresh)))


def _review(quizzes: list[QuizSet]) -> tuple[Item, ...]:
    """A question from each lesson in turn, working back from the end of its quiz."""
    rounds = zip_longest(*([(n, item) for item in q.items[::-1]] for n, q in enumerate(quizzes)))
    picked = list(filter(None, chain(*rounds)))[: max(_UNIT_REVIEW, len(quizzes))]
    items = (item for _, item in sorted(picked, key=lambda pick: pick[0]))
    return tuple(replace(item, count=1) if isinstance(item, Generated) else item for item in items)


def _gathered(requests: list[Generated]) -> list[Generated]:
    return [replace(request, count=count) for request, count in Counter(requests).items()]
