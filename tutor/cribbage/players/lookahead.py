"""What a card is worth in the play, on average over the cards that have not been seen.

It looks three cards ahead: ours, the next player's reply, and our answer. The next player is
taken to peg all they can. Suits never matter in the play, so this works on ranks.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import comb

from tutor.cribbage.cards import PACK, Card, Rank, Suit
from tutor.cribbage.play import LIMIT, score_play

Ranks = tuple[int, ...]

_PIPS = {int(rank): rank.pips for rank in Rank}
#: Our answer is one card further off than the reply, and may be answered in its turn.
_ANSWER = 0.8


@dataclass(frozen=True, slots=True)
class Stakes:
    """What points are worth: `ours[n]` for pegging n, and `theirs[n]` for conceding n."""

    ours: tuple[float, ...]
    theirs: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Rival:
    """The opponent who plays next."""

    #: How many cards they may still play in this count.
    holds: int
    #: How many cards of each rank they might be holding.
    unseen: Mapping[int, int]
    #: Whether the turn comes straight back to us, so that the go lies between the two of us.
    alone: bool


def card_value(table: Ranks, rank: int, rest: Ranks, rival: Rival, stakes: Stakes) -> float:
    """The worth of adding `rank` to the count on the `table`, and holding `rest`."""
    points, table = _replies(table)[rank], (*table, rank)
    replies = _replies(table)
    gain, value, no_reply = stakes.ours, 0.0, 1.0
    for reply, chance in _likely_replies(replies, rival):
        no_reply -= chance
        answer, conceded = 0.0, replies[reply]
        if rival.alone:
            answers = _replies((*table, reply))
            best = max((answers[mine] for mine in rest if mine in answers), default=None)
            if best is not None:
                answer = _ANSWER * (gain[points + best] - gain[points])
                answer += _go_edge((*table, reply), rest, rival) * (gain[points + 1] - gain[points])
            elif _count((*table, reply)) < LIMIT:
                conceded += 1
        value += chance * (gain[points] + answer - stakes.theirs[conceded])
    run_on = _run_on(table, rest) if rival.alone else 0
    return value + no_reply * gain[points + run_on]


def _go_edge(table: Ranks, rest: Ranks, rival: Rival) -> float:
    """Our chance of the go, less the rival's, if we answer with the highest card that fits."""
    room = LIMIT - _count(table)
    room -= max(_PIPS[rank] for rank in rest if _PIPS[rank] <= room)
    if room == 0 or room >= 10:
        return 0.0
    total = sum(rival.unseen.values())
    too_high = sum(count for rank, count in rival.unseen.items() if _PIPS[rank] > room)
    stuck = comb(too_high, rival.holds - 1) / comb(total, rival.holds - 1)
    return _ANSWER * (2 * stuck - 1)


def _likely_replies(replies: Mapping[int, int], rival: Rival) -> Iterator[tuple[int, float]]:
    """Each reply, with the chance that the rival holds it and nothing that pegs more."""
    left = sum(rival.unseen.values())
    hands = comb(left, rival.holds)
    possible = sorted((rank for rank in replies if rival.unseen.get(rank)), key=replies.__getitem__)
    for _, equals in groupby(reversed(possible), key=replies.__getitem__):
        ranks = list(equals)
        cards = sum(rival.unseen[rank] for rank in ranks)
        chance = (comb(left, rival.holds) - comb(left - cards, rival.holds)) / hands
        left -= cards
        if chance:
            for rank in ranks:
                yield rank, chance * rival.unseen[rank] / cards


def _run_on(table: Ranks, rest: Ranks) -> int:
    """The most we can add, the go included, when nobody else can play."""
    replies = _replies(table)
    return max(
        (
            replies[rank] + _run_on((*table, rank), rest[:place] + rest[place + 1 :])
            for place, rank in enumerate(rest)
            if rank in replies
        ),
        default=int(_count(table) < LIMIT),
    )


def _count(table: Ranks) -> int:
    return sum(map(_PIPS.__getitem__, table))


@lru_cache(maxsize=1 << 15)
def _replies(table: Ranks) -> Mapping[int, int]:
    """What each rank that will come in would peg, filled from the scorer."""
    room = LIMIT - _count(table)
    return {
        rank: score_play(_as_cards((*table, rank))).total
        for rank, pips in _PIPS.items()
        if pips <= room and table.count(rank) < len(Suit)
    }


def _as_cards(ranks: Ranks) -> list[Card]:
    return [PACK[4 * (rank - 1) + ranks[:place].count(rank)] for place, rank in enumerate(ranks)]
