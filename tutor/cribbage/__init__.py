"""The game of cribbage. The names exported here are public: see docs/public-surface.md."""

from tutor.cribbage.discards import rank_discards
from tutor.cribbage.notation import parse_cards
from tutor.cribbage.play import score_play
from tutor.cribbage.show import score_show, show_total

__all__ = ["parse_cards", "rank_discards", "score_play", "score_show", "show_total"]
