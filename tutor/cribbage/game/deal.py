"""Where every card of one deal is, hidden or not."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.cribbage.cards import Card, check_distinct
from tutor.cribbage.rules import RuleError, Rules


def cards_needed(rules: Rules) -> int:
    """The hands, the crib and the starter."""
    return rules.players * rules.hand_size + rules.crib_size + 1


@dataclass(slots=True)
class Deal:
    dealer: int
    #: These three are by seat.
    dealt: list[tuple[Card, ...]]
    laid_out: list[tuple[Card, ...]]
    played: list[tuple[Card, ...]]
    crib: tuple[Card, ...] = ()
    #: The card that will be cut, and the same card once it has been turned up.
    to_be_cut: Card | None = None
    starter: Card | None = None

    @classmethod
    def empty(cls, rules: Rules, dealer: int) -> "Deal":
        return cls(dealer, [()] * rules.players, [()] * rules.players, [()] * rules.players)

    @classmethod
    def of(cls, rules: Rules, dealer: int, cards: Sequence[Card]) -> "Deal":
        """`cards` are each seat's in turn, then any for the crib, and last the starter."""
        if len(cards) != cards_needed(rules):
            raise RuleError(f"A deal takes {cards_needed(rules)} cards, not {len(cards)}.")
        check_distinct(cards)
        deal, size = cls.empty(rules, dealer), rules.dealt
        deal.dealt = [tuple(cards[seat * size :][:size]) for seat in range(rules.players)]
        deal.crib, deal.to_be_cut = tuple(cards[rules.players * size : -1]), cards[-1]
        return deal

    def kept(self, seat: int) -> tuple[Card, ...]:
        return _without(self.dealt[seat], self.laid_out[seat])

    def in_hand(self, seat: int) -> tuple[Card, ...]:
        return _without(self.dealt[seat], self.laid_out[seat] + self.played[seat])

    def check_holds(self, seat: int, cards: Sequence[Card]) -> None:
        check_distinct(cards)
        for card in _without(cards, self.in_hand(seat)):
            raise RuleError(f"The {card.name} is not in your hand.")


def _without(cards: Sequence[Card], gone: Sequence[Card]) -> tuple[Card, ...]:
    bits = sum(card.bit for card in gone)
    return tuple(card for card in cards if not card.bit & bits)
