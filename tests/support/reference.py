"""Plain definitions, on text, that share nothing with the package."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from math import inf, log2


@lru_cache(1 << 16)
def peg_feedback(guess, secret):
    black = sum(a == b for a, b in zip(guess, secret, strict=True))
    common = sum(min(guess.count(color), secret.count(color)) for color in set(guess))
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


def least_total(
    guesses, secrets, left, *, feedback=peg_feedback, allows=None, weights=None, penalty=inf
):
    """Brute force. `allows(played, reply, guess)` restricts later guesses. `left` may be inf.

    A secret that is not found in time costs `penalty`, times its weight.
    """
    weight = (lambda some: sum(map(weights.get, some))) if weights else len
    feedback, allows = cache(feedback), allows and cache(allows)

    @cache
    def total(guesses, secrets, left):
        if left < 1:
            return penalty * weight(secrets)
        if len(secrets) == 1:
            return weight(secrets)
        best = inf
        for guess in guesses:
            parts = split(guess, secrets, feedback)
            if len(parts) == 1:
                continue
            cost = weight(secrets)
            for reply, part in parts.items():
                if part != [guess]:
                    legal = guesses
                    if allows:
                        legal = tuple(g for g in guesses if allows(guess, reply, g))
                    cost += total(legal, tuple(part), left - 1)
            best = min(best, cost)
        return best

    return total(tuple(guesses), tuple(secrets), left)


@lru_cache(1 << 16)
def word_feedback(guess, secret):
    mask = ["g" if a == b else "b" for a, b in zip(guess, secret, strict=True)]
    for place, letter in enumerate(guess):
        shown = sum(g == letter and color != "b" for g, color in zip(guess, mask, strict=True))
        if mask[place] == "b" and shown < secret.count(letter):
            mask[place] = "y"
    return "".join(mask)


def word_rule(mode):
    """Returns `allows(played, reply, guess)`."""

    def hard(played, reply, guess):
        shown = Counter(letter for letter, color in zip(played, reply, strict=True) if color != "b")
        greens = all(
            a == b for a, b, color in zip(played, guess, reply, strict=True) if color == "g"
        )
        return greens and shown <= Counter(guess)

    def strict(played, reply, guess):
        return word_feedback(played, guess) == reply

    return {"normal": None, "hard": hard, "strict": strict}[mode]
