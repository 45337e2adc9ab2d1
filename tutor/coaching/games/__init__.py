"""Practice games: a learner at the table, what they are shown, and what they can learn from it."""
