"""Looking back over one learner's answers, without reading more of them than is needed."""

import json
from collections.abc import Iterator
from datetime import date, datetime

from tutor.coaching.trend import Stretch, stretch_lengths
from tutor.store.answers import SELECT_RECORDED, Recorded, read_recorded
from tutor.store.database import Store
from tutor.store.weak_spots import latest_misses

EXPORT_HEADINGS = (
    "Time (UTC)", "Where", "Source", "Kind", "Exercise", "Entered", "Your answer", "Right answer",
    "Marked", "Points short", "Points over", "Hints", "Seconds", "Diagnosis", "You said you missed",
)  # fmt: skip

_COUNTS = "FROM answers INDEXED BY counts_by_learner WHERE kind = 'count' AND learner_id = ?"
# Showing a count card by card takes far longer than calling it, so only called totals are timed.
_STRETCH = f"""
    SELECT max(id), sum(is_right), sum(points_short), sum(points_over), count(clean_seconds),
        avg(clean_seconds), max(answered_at)
    FROM (
        SELECT id, is_right, points_short, points_over, answered_at,
            iif(is_right AND NOT hints AND instr(entry, '"total"'), seconds, NULL) AS clean_seconds
        {_COUNTS} AND id > ? ORDER BY id LIMIT ?
    )
"""


def stretches(store: Store, learner_id: int) -> list[Stretch]:
    """Every hand that the learner has counted, summed up stretch by stretch."""
    found, after, first = [], 0, 1
    for hands in stretch_lengths(store.value(f"SELECT count(*) {_COUNTS}", learner_id)):
        (row,) = store.rows(_STRETCH, learner_id, after, hands)
        after, rights, short, over, timed, seconds, latest = row
        ended = datetime.fromisoformat(latest)
        found.append(Stretch(first, hands, rights, short, over, timed, seconds, ended))
        first += hands
    return found


def examples(store: Store, learner_id: int) -> dict[str, Recorded]:
    """For each skill that has been missed, the last answer that missed it."""
    ids = latest_misses(store, learner_id)
    sql = f"{SELECT_RECORDED} WHERE answers.id IN (SELECT value FROM json_each(?))"
    read = {row["id"]: read_recorded(row) for row in store.rows(sql, json.dumps([*ids.values()]))}
    return {skill: read[answer_id] for skill, answer_id in ids.items()}


def daily_answers(store: Store, learner_id: int, day: date) -> list[Recorded]:
    sql = f"""
        {SELECT_RECORDED} WHERE place = 'daily' AND learner_id = ? AND source = ?
        ORDER BY answers.id
    """
    return [read_recorded(row) for row in store.rows(sql, learner_id, day.isoformat())]


def export_rows(store: Store, learner_id: int) -> Iterator[tuple[object, ...]]:
    """Every answer as it was marked, under EXPORT_HEADINGS."""
    sql = """
        SELECT datetime(answered_at), place, source, kind, exercise,
            (SELECT group_concat(key || ': ' || value, '; ') FROM json_each(entry)),
            given, expected, iif(is_right, 'right', 'wrong'), points_short, points_over, hints,
            seconds, json_extract(coalesce(said.diagnosis, answers.diagnosis), '$.sentence'),
            iif(missed = '', 'nothing: it was a slip', missed)
        FROM answers LEFT JOIN clarifications AS said ON answer_id = answers.id
        WHERE learner_id = ? ORDER BY answers.id
    """
    return map(tuple, store.rows(sql, learner_id))
