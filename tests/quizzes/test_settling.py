from random import Random

from tutor.classroom.assignments import Assignment, Options
from tutor.coaching.answers import Answer, Place
from tutor.store import assignments, attempts
from tutor.store.answers import count_answers


def test_an_abandoned_attempt_reaches_the_learner_model_once_without_its_pupil(
    store, clock, school_class, pupil
):
    hands = ("count 5H 5C 5S JD + 5D", "count 2H 4S 8D KS + JC")
    planned = Assignment(school_class.id, "Quiz", clock(), None, hands, options=Options(minutes=5))
    quiz = assignments.find_assignment(store, assignments.add_assignment(store, planned, "n"))
    work = assignments.work_of(store, quiz, pupil.learner_id, clock())
    attempt_id = attempts.begin_attempt(store, work, Random(1))
    exercise = attempts.question_at(store, attempt_id, 1).exercise
    entry = exercise.solution
    answer = Answer(exercise, entry, exercise.grade(entry), clock(), Place.QUIZ)
    attempts.save_answer(store, work, attempt_id, 1, answer)

    attempts.settle(store, clock())
    assert count_answers(store, pupil.learner_id) == 0

    clock.advance(minutes=6)
    attempts.settle(store, clock())
    attempts.settle(store, clock())
    assert count_answers(store, pupil.learner_id) == 1
    counted = assignments.work_of(store, quiz, pupil.learner_id, clock()).counted
    assert (counted.right, counted.answered, counted.size) == (1, 1, 2)
