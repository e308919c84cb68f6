"""A game in progress: hints, repairs, review."""
