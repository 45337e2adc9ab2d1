"""Rosters, quiz plans, the rules of an attempt, and reports."""
