"""Choosing what to lay out for the crib."""

from tutor.coaching.kinds.discard.analysis import NEAR_TIE, Analysis
from tutor.coaching.kinds.discard.exercise import LayOut

__all__ = ["NEAR_TIE", "Analysis", "LayOut"]
