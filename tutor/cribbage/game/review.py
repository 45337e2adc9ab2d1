"""Looking back over a game: what one player's discards cost."""

from dataclasses import dataclass

from tutor.cribbage.cards import Card
from tutor.cribbage.discards import Discard, rank_layouts
from tutor.cribbage.game.engine import Game


@dataclass(frozen=True, slots=True)
class DiscardReview:
    #: Which deal, from 1.
    deal: int
    dealt: tuple[Card, ...]
    own_crib: bool
    chosen: Discard
    #: Every choice there was, best first.
    ranking: tuple[Discard, ...]

    @property
    def cost(self) -> float:
        """The points given up on average, against the best choice."""
        return self.ranking[0].net - self.chosen.net


def review_discards(game: Game, seat: int) -> tuple[DiscardReview, ...]:
    """It uses only what `seat` has seen, so an unfinished game may be reviewed too."""
    rules, discards = game.rules, []
    for number, deal in enumerate(game.deals, 1):
        if laid_out := set(deal.laid_out[seat]):
            own_crib = rules.side_of(deal.dealer) == rules.side_of(seat)
            ranking = rank_layouts(deal.dealt[seat], rules, own_crib)
            chosen = next(choice for choice in ranking if set(choice.cards) == laid_out)
            discards.append(DiscardReview(number, deal.dealt[seat], own_crib, chosen, ranking))
    return tuple(discards)
