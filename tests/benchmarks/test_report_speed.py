"""Reports on 200 simulated pupils with 500 answers each: 20 quizzes of 20, and 100 in drills."""

import shutil
import time
from datetime import UTC, datetime
from statistics import median

import pytest

from tests.benchmarks.seeding import copy_class, lengthen_histories, simulate_originals
from tests.person import Person
from tutor.settings import Settings
from tutor.store import assignments, classes, learners
from tutor.web.app import create_app

RUNS = 15


class Site:
    def __init__(self, folder):
        self.folder, self.app = folder, create_app(Settings(folder))
        self.store, self.teacher = self.app.extensions["tutor"].store, Person(self.app)

    @property
    def answers(self):
        return self.store.value("SELECT count(*) FROM answers")

    def time(self, url):
        """Milliseconds by the clock, and of the processor's time."""
        clock, processor = time.perf_counter(), time.process_time()
        assert self.teacher.get(url).status == 200
        return 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)

    def work(self, url):
        """Queries, and steps of SQLite's machine in hundreds. Unlike times, these are exact."""
        queries, steps, connection = [], [], self.store.db.conn
        connection.set_trace_callback(queries.append)
        connection.set_progress_handler(lambda: steps.append(1), 100)
        self.teacher.get(url)
        connection.set_trace_callback(None)
        connection.set_progress_handler(None, 0)
        return len(queries), len(steps)


def pages(store, class_id):
    reports = f"/classes/{class_id}/reports"
    quiz = f"{reports}/{assignments.assignments_of(store, class_id)[-1].id}"
    pupil = f"pupils/{classes.pupils_of(store, class_id)[0].id}"
    return {
        "class overview": f"/classes/{class_id}",
        "class report": reports,
        "quiz report": quiz,
        "pupil": f"{reports}/{pupil}",
        "pupil's paper": f"{quiz}/{pupil}",
        "gradebook.csv": f"{reports}/gradebook.csv",
        "skills.csv": f"{reports}/skills.csv",
        "results.csv": f"{quiz}/results.csv",
        "answers.csv": f"{quiz}/answers.csv",
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("reports"))
    site.teacher.sign_up("Teacher")
    teacher_id = learners.find_by_name(site.store, "Teacher").id
    learners.make_teacher(site.store, teacher_id)
    site.small = simulate_originals(site.store, teacher_id, datetime.now(UTC))
    site.big = copy_class(site.store, site.small, pupils=200)
    yield site
    site.store.close()
    shutil.rmtree(site.folder)


@pytest.fixture
def million(site, tmp_path):
    """The same, but the class has six times the answers and there are four more like it."""
    site.store.db.conn.execute("VACUUM INTO ?", (str(tmp_path / "tutor.db"),))
    grown = Site(tmp_path)
    lengthen_histories(grown.store, site.big, times=6)
    for _ in range(4):
        copy_class(grown.store, site.small, pupils=200)
    grown.teacher.sign_in("Teacher")
    yield grown
    grown.store.close()
    shutil.rmtree(tmp_path)


def test_every_report_on_two_hundred_pupils_opens_in_300_ms(site):
    assert site.answers == 208 * 500
    small, slowest = pages(site.store, site.small), 0
    for name, url in pages(site.store, site.big).items():
        queries, _ = site.work(url)
        clock, processor = map(median, zip(*(site.time(url) for _ in range(RUNS)), strict=True))
        print(f"\n{name}: {clock:.0f} ms ({processor:.0f} of processor), {queries} queries", end="")
        assert queries == site.work(small[name])[0]
        slowest = max(slowest, clock)
    assert slowest < 300


def test_a_million_answers_make_no_report_dearer(site, million):
    assert million.answers > 1_000_000
    for name, url in pages(site.store, site.big).items():
        (_, few), (_, many) = site.work(url), million.work(url)
        # By turns, so that both meet the same noise.
        turns = [(site.time(url)[1], million.time(url)[1]) for _ in range(RUNS)]
        before, after = map(median, zip(*turns, strict=True))
        print(f"\n{name}: {before:.0f} ms of processor, then {after:.0f}; ", end="")
        print(f"{few} hundred steps, then {many}", end="")
        assert many <= few * 1.01 + 5
        assert after < before * 1.25 + 2
