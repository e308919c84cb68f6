"""The engine in plain Python: the readable statement of what the C does."""
