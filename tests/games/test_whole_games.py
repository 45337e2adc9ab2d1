"""Whole games through the pages."""

import pytest

from tests.games.playing import pages, scores, sight, start
from tutor.cribbage.rules import VARIANTS


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_guest_plays_a_whole_game_and_every_count_is_recorded_once(visitor, store, variant):
    counts = 0
    for page in pages(visitor, start(visitor, variant=variant, target="61", muggins="on")):
        assert sight(page) != "miscount"
        counts += sight(page) in ("call", "count")
    assert max(scores(page)) == 61
    assert store.value("SELECT count(*) FROM answers WHERE place = 'game'") == counts > 0
    review = visitor.get(page.one(".onward a")["href"])
    assert f"{counts} of {counts} counts right" in review.text
