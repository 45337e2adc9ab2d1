"""The real server on loopback, with simulated learners."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

import pytest

from tests.server import Client, peak_megabytes, serving, timed
from tutor.cribbage import parse_cards, show_total

HTMX = {"HX-Request": "true"}


def deal(client, rng):
    """Fetch a hand as htmx does, and fill in its form: right three times in four."""
    page = client.send("/drill", headers=HTMX).body.decode()
    *hand, starter = parse_cards(" ".join(re.findall(r'data-card="(..)"', page)))
    total = show_total(hand, starter, crib=" data-crib" in page)
    form = dict(re.findall(r'name="(csrf_token|ticket)" value="([^"]*)"', page))
    return form | {"total": abs(total - 2) if rng.random() < 0.25 else total}


def test_a_graded_answer_costs_at_most_three_bare_writes(tmp_path):
    rng, ours, bare = Random(1), [], []
    yardstick = ("-m", "tests.benchmarks.bare_server")
    with serving(tmp_path / "a") as server, serving(tmp_path / "b", command=yardstick) as other:
        learner, plain = Client(server.port), Client(other.port)
        # By turns, so that both meet the same disk and the same noise.
        for _ in range(1200):
            form = deal(learner, rng)
            for times, client, sent in ((ours, learner, form), (bare, plain, {"total": 8})):
                seconds, response = timed(client.send, "/answer", sent, HTMX)
                assert response.status == 200
                times.append(seconds * 1000)
    answer, baseline = median(ours[200:]), median(bare[200:])
    print(
        f"\nGraded answer {answer:.2f} ms, bare route {baseline:.2f} ms: {answer / baseline:.2f}x"
    )
    assert answer <= 3 * baseline


@pytest.mark.parametrize("learners", [250, 500])
def test_many_learners_answer_every_five_seconds(tmp_path, learners):
    def learn(number):
        rng, client, times = Random(number), Client(server.port), []
        first = start + rng.uniform(0, 5)
        for turn in range(12):
            time.sleep(max(0, first + 5 * turn - time.perf_counter()))
            dealing, form = timed(deal, client, rng)
            answering, response = timed(client.send, "/answer", form, HTMX)
            assert response.status == 200
            times += [dealing * 1000, answering * 1000]
        return times

    with serving(tmp_path) as server, ThreadPoolExecutor(learners) as pool:
        start = time.perf_counter() + 1
        times = [each for times in pool.map(learn, range(learners)) for each in times]
        memory = peak_megabytes(server)
    p95 = quantiles(times, n=20)[-1]
    print(
        f"\n{learners} learners, {len(times)} requests, no errors: median {median(times):.1f} ms, "
        f"p95 {p95:.1f} ms, slowest {max(times):.0f} ms; peak memory {memory:.0f} MB"
    )
    assert p95 < 100
    assert memory < 150


def test_thirty_sign_ins_at_once(tmp_path):
    def submit(client, path, number):
        form = client.form(path) | {"name": f"Pupil {number}", "password": "fifteen two"}
        return client.send(path, form).status

    with serving(tmp_path) as server, ThreadPoolExecutor(30) as pool:
        pupils = range(30)
        assert set(pool.map(lambda n: submit(Client(server.port), "/sign-up", n), pupils)) == {200}
        start = time.perf_counter()
        assert set(pool.map(lambda n: submit(Client(server.port), "/sign-in", n), pupils)) == {303}
        seconds, memory = time.perf_counter() - start, peak_megabytes(server)
    print(f"\n30 password sign-ins at once: {seconds:.1f} s; peak memory {memory:.0f} MB")
    assert seconds < 5
    assert memory < 150


def test_a_first_visit_to_the_drill_is_small(tmp_path):
    with serving(tmp_path) as server:
        client, gzip = Client(server.port), {"Accept-Encoding": "gzip"}
        page = client.send("/drill", headers=gzip)
        files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page.body.decode()))
        responses = [page, *(client.send(file, headers=gzip) for file in files)]
    size = sum(len(each.body) + len(str(each.headers)) for each in responses) / 1000
    print(f"\nFirst visit to the drill: {size:.0f} KB in {len(responses)} requests")
    assert size < 100
