"""Ways to choose a guess, whole strategies, and their files."""
