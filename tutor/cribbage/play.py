"""The play: what a card pegs as it falls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from tutor.cribbage.cards import Card, CardError, as_cards
from tutor.cribbage.score import Combination, Kind, Score

LIMIT = 31


def running_count(cards: Sequence[Card]) -> int:
    return sum(card.pips for card in cards)


def score_play(cards: Iterable[Card]) -> Score:
    """What the last of `cards` pegs. They are one count, in the order played; a go is left out."""
    cards = as_cards(cards)
    if not cards:
        raise CardError("Give the cards of one count, in the order they were played.")
    count = running_count(cards)
    if count > LIMIT:
        raise CardError(f"These cards come to {count}, and a count never passes thirty-one.")
    return Score(tuple(_combinations(cards, count)))


def _combinations(cards: tuple[Card, ...], count: int) -> Iterator[Combination]:
    if count == 15:
        yield Combination(Kind.FIFTEEN, cards, 2)
    if count == LIMIT:
        yield Combination(Kind.THIRTY_ONE, cards, 2)
    alike = len(list(takewhile(lambda card: card.rank is cards[-1].rank, reversed(cards))))
    if alike > 1:
        yield Combination(Kind.PAIR, cards[-alike:], alike * (alike - 1))
    for length in range(len(cards), 2, -1):
        ranks = {card.rank for card in cards[-length:]}
        if len(ranks) == length == max(ranks) - min(ranks) + 1:
            yield Combination(Kind.RUN, cards[-length:], length)
            break
