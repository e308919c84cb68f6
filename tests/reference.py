"""Plain definitions, on text, that share nothing with the package."""

from collections import Counter, defaultdict
from math import log2


def peg_feedback(guess, secret):
    black = sum(a == b for a, b in zip(guess, secret, strict=True))
    common = (Counter(guess) & Counter(secret)).total()
    return f"{black}b{common - black}w"


def split(guess, secrets, feedback=peg_feedback):
    parts = defaultdict(list)
    for secret in secrets:
        parts[feedback(guess, secret)].append(secret)
    return parts


def greedy_guess(rule, guesses, secrets, feedback=peg_feedback):
    """`guesses` and `secrets` are in order."""
    if rule == "first":
        return secrets[0]
    n = len(secrets)
    figure = {
        "knuth": max,
        "expected-size": lambda sizes: sum(m * m for m in sizes),
        "entropy": lambda sizes: sum(m / n * log2(m / n) for m in sizes),
        "most-parts": lambda sizes: -len(sizes),
    }[rule]
    figures = {g: figure([len(p) for p in split(g, secrets, feedback).values()]) for g in guesses}
    least = min(figures.values())
    tied = [g for g in guesses if figures[g] <= least + 1e-9]
    return next((g for g in tied if g in secrets), tied[0])
