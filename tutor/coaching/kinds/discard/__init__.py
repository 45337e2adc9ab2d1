"""Choosing what to lay out for the crib."""

from tutor.coaching.kinds.discard.exercise import NEAR_TIE, LayOut

__all__ = ["NEAR_TIE", "LayOut"]
