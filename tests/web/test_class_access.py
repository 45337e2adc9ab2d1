pytest_plugins = ["tests.cast"]


def test_only_its_teacher_sees_a_class(school_class, owner, other_teacher, pupil, stranger):
    url = f"/classes/{school_class.id}"
    assert "Ann Lee" in pupil.get("/").text
    statuses = [each.get(url).status for each in (owner, other_teacher, pupil, stranger)]
    assert statuses == [200, 404, 403, 403]
