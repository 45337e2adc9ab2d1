from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.person import PASSWORD
from tutor.cli import main
from tutor.settings import TeacherSignup
from tutor.store import answers, learners


@pytest.fixture
def settings(settings, request):
    rule = getattr(request, "param", TeacherSignup.OPEN)
    return replace(settings, teacher_signup=rule, teacher_code="Staff Room")


def sign_up(person, **fields):
    return person.post("/teach", name="Ms Diaz", password=PASSWORD, **fields)


def teaches(person):
    page = person.get("/classes/new")
    return (page.status, page.path) == (200, "/classes/new")


def reset_password(folder, *name):
    return CliRunner().invoke(main, ["reset-password", *name], env={"TUTOR_INSTANCE": str(folder)})


def test_a_new_teacher_gets_a_recovery_code_and_goes_on_to_make_a_class(visitor):
    page = sign_up(visitor)
    assert "recovery code" in page.text
    assert page.all("main a[href='/classes/new']")
    assert teaches(visitor)


def test_a_learner_who_becomes_a_teacher_keeps_their_record(stranger, store):
    stranger.count_a_hand()
    assert stranger.submit(stranger.get("/teach")).path == "/classes/new"
    assert answers.count_answers(store, stranger.learner_id) == 1


def test_a_pupil_with_a_card_cannot_become_a_teacher(pupil):
    assert sign_up(pupil).status == 403
    assert not teaches(pupil)


@pytest.mark.parametrize("settings", [TeacherSignup.CODE], indirect=True)
def test_sign_up_by_code_needs_the_code(visitor, stranger, store):
    for person in (visitor, stranger):
        for wrong in ({}, {"teacher_code": ""}, {"teacher_code": "Stäff"}):
            assert "not the teachers’ code" in sign_up(person, **wrong).text
        assert not teaches(person)
    assert learners.find_by_name(store, "Ms Diaz") is None
    sign_up(visitor, teacher_code=" staff room ")
    assert teaches(visitor)


@pytest.mark.parametrize("settings", [TeacherSignup.CODE], indirect=True)
def test_guessing_the_teachers_code_is_slowed(visitor):
    assert [sign_up(visitor, teacher_code="no").status for _ in range(9)][-2:] == [422, 429]


@pytest.mark.parametrize("settings", [TeacherSignup.CLOSED], indirect=True)
def test_closed_sign_up_keeps_only_the_teachers_there_are(visitor, stranger, owner):
    assert "sign-up is closed" in visitor.get("/teach").text
    for person in (visitor, stranger):
        assert sign_up(person, teacher_code="Staff Room").status == 403
        assert not teaches(person)
    assert teaches(owner)


def test_reset_password_rescues_a_teacher_and_shuts_out_whoever_had_the_account(settings, someone):
    old = someone()
    recovery_code = sign_up(old).one(".code").text
    result = reset_password(settings.instance, "ms", "diaz")
    password = result.output.splitlines()[0].split()[-1]
    assert not teaches(old)
    assert old.sign_in("Ms Diaz").status == 422
    assert old.post("/recover", name="Ms Diaz", code=recovery_code, password=PASSWORD).status == 422
    assert old.post("/recover", name="Ms Diaz", code="", password=PASSWORD).status == 422
    rescued = someone()
    rescued.sign_in("Ms Diaz", password)
    assert teaches(rescued)


def test_reset_password_says_what_it_cannot_find(settings, pupil, tmp_path):
    nobody = reset_password(settings.instance, "Ann Lee")
    assert (nobody.exit_code, "gets a new one from their teacher" in nobody.output) == (1, True)
    nowhere = reset_password(tmp_path / "mistyped", "Ms Okafor")
    assert (nowhere.exit_code, "no data" in nowhere.output) == (1, True)
    assert not (tmp_path / "mistyped").exists()
