"""The progress page and the drill for a simulated learner, as their history grows."""

import time
from statistics import median

from tests.coaching.habits import HABITS
from tests.coaching.simulation import Sitting
from tests.web.history import History


def milliseconds(visitor, address):
    """Processor time, which a busy machine disturbs far less than the clock."""
    times = []
    for _ in range(60):
        start = time.process_time()
        assert visitor.get(address).status == 200
        times.append(1000 * (time.process_time() - start))
    return median(times)


def test_pages_cost_about_the_same_at_100_answers_and_at_5000(visitor, store, clock):
    past, costs = History(visitor, store, clock), []
    sitting = Sitting(1, [HABITS["counts a double run once"][1]]).play(100)
    for rounds in (1, 49):
        for answer in sitting.answers:
            past.add(answer.exercise, rounds, **answer.entry)
        costs.append({page: milliseconds(visitor, page) for page in ("/progress", "/drill")})
    for page, early in costs[0].items():
        print(f"\n{page}: {early:.1f} ms at 100 answers, {costs[1][page]:.1f} ms at 5,000")
        assert costs[1][page] < 2 * early
