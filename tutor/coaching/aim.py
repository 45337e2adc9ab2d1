"""What the next exercise should do for a learner: find out, train, review or leave alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from math import log

from tutor.coaching.exercise import Exercise
from tutor.coaching.profile import Profile
from tutor.coaching.standing import Status, standing_of, status_of

#: The share of exercises that test a weak skill.
WEAK_SHARE = 0.35
_TRAINED_AT_ONCE = 2
# Multiples of this fall evenly round the clock face, so the share holds over any dozen answers
# and yet shows no pattern that a learner would notice.
_GOLDEN = 0.6180339887
# Worths are in nats of information about the learner.
_MUST = 10.0
_REVIEW = 0.06
_PRACTICE = 0.004
_FOLLOW_UP = 0.3


@dataclass(frozen=True, slots=True)
class Aim:
    #: For each fault, the probability that it is a habit.
    doubts: Mapping[str, float]
    #: For each skill, what testing it is worth beyond that. Less than nothing keeps it out.
    worths: Mapping[str, float]
    #: For each skill, all that testing it alone would be worth.
    needs: Mapping[str, float]


def information(probability: float) -> float:
    """Roughly what is learnt by looking for a sign that has this probability of showing.

    A sum of doubts may pass one. Then the sign would only confuse, and is worth less than nothing.
    """
    return -probability * log(probability) if probability else 0


def aim_for(profile: Profile, kind: type[Exercise], now: datetime) -> Aim:
    statuses = {skill.id: status_of(profile, skill.id) for skill in kind.all_skills}
    weak = sorted(
        (skill for skill, status in statuses.items() if status is Status.WEAK),
        key=lambda skill: -standing_of(profile, skill).suspicion,
    )
    answers, slips = profile.tally(kind.kind)
    # Someone who slips all over needs plainer exercises, so each thing to see has a cost.
    burden = max(0, slips - 0.15) / 2
    timestamp = now.timestamp()
    worths = {}
    for skill, status in statuses.items():
        if status is Status.WEAK:
            worths[skill] = -_MUST / 5
        elif status in (Status.UNSEEN, Status.LEARNING):
            worths[skill] = _PRACTICE - burden
        else:
            worths[skill] = _REVIEW * (profile.record(skill).due <= timestamp) - burden
    # Two weak skills mostly share their turns, which keeps most answers right.
    for place, skill in enumerate(sorted(weak[:_TRAINED_AT_ONCE])):
        if (answers * _GOLDEN + place / 9) % 1 < WEAK_SHARE:
            worths[skill] = _MUST

    doubts, needs = {}, dict(worths)
    for fault in kind.all_faults:
        doubt = doubts[fault.id] = profile.belief(fault.id).habit
        follow_up = 0 if fault.skill in weak else _FOLLOW_UP * doubt
        worths[fault.skill] += follow_up
        needs[fault.skill] += follow_up + information(doubt)
    return Aim(doubts, worths, needs)
