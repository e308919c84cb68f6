"""A game in progress: the rows played, and the secrets that they leave, listed or sampled."""
