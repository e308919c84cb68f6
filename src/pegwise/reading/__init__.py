"""A user's file as one table of text, and the choice of a column. It knows no game."""
