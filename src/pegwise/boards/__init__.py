"""Several secrets at once, as in Quordle: each guess goes to all the boards."""
