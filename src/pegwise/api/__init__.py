"""The public `Position` and `build`, which bring a game and a strategy together."""
