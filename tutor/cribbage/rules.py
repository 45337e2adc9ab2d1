"""The forms of the game, as data."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rules:
    key: str
    name: str
    dealt: int
    laid_out: int
    players: int = 2

    @property
    def hand_size(self) -> int:
        return self.dealt - self.laid_out

    @property
    def crib_size(self) -> int:
        """A crib short of four cards is made up from the pack."""
        return max(4, self.players * self.laid_out)


SIX_CARD = Rules("six-card", "Six-card", dealt=6, laid_out=2)
FIVE_CARD = Rules("five-card", "Five-card", dealt=5, laid_out=2)
EIGHT_CARD = Rules("eight-card", "Eight-card", dealt=8, laid_out=3)

VARIANTS = {rules.key: rules for rules in (SIX_CARD, FIVE_CARD, EIGHT_CARD)}
