"""Guesses that are all chosen before any feedback, as in static Mastermind."""
