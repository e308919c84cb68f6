"""The compiled engine: a Cython binding to csrc/."""
