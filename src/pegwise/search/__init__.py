"""Dividing a tree, the exact search and its certificate into jobs."""
