"""Exercises, their grading and diagnosis, the learner model and the dealer."""
