"""The line protocol: the solver that plays it, and the judge that referees it."""
