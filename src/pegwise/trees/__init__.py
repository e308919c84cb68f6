"""A whole strategy, and its files."""
