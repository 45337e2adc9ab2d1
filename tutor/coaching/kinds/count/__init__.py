"""Counting a hand or crib in the show."""

from tutor.coaching.kinds.count.exercise import Count

__all__ = ["Count"]
