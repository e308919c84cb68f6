"""Several boards against a brute force that knows no bound, no order and no forced move."""

import os
import random
from functools import cache
from itertools import product
from math import inf, prod

import pytest
from reference import split, word_feedback

import pegwise
from pegwise import Words


def brute_force(guesses, weights):
    @cache
    def least(boards, left):
        """Returns the weight of the games lost, and the guesses of all."""
        if not boards:
            return 0, 0
        if left == 0:
            return whole(boards), whole(boards)
        useful = [g for g in guesses if any(g in b or len(parts(g, b)) > 1 for b in boards)]
        return min(after(boards, left, guess) for guess in useful)

    def parts(guess, board):
        return [tuple(part) for part in split(guess, board, word_feedback).values()]

    def whole(boards):
        return prod(sum(map(weights.get, board)) for board in boards)

    def after(boards, left, guess):
        lost, total = 0, whole(boards)
        for each in product(*(parts(guess, board) for board in boards)):
            later = least(tuple(sorted(part for part in each if part != (guess,))), left - 1)
            factor = weights.get(guess, 0) ** each.count((guess,))
            lost, total = lost + factor * later[0], total + factor * later[1]
        return lost, total

    return least, after, whole


@pytest.mark.parametrize("seed", range(90))
def test_advice_on_small_boards_is_the_best(backends, seed):
    rng = random.Random(seed)
    words = rng.sample([a + b + c for a in "abcde" for b in "ab" for c in "abc"], 14)
    answers, count = words[: rng.randint(5, 10)], rng.choice([2, 2, 3])
    weights = {word: rng.choice([1, 1, 2, 5]) if seed % 4 == 1 else 1 for word in answers}
    opener, secrets = words[-1], rng.choices(answers, k=count)
    feedbacks = [word_feedback(opener, secret) for secret in secrets]
    boards = tuple(tuple(split(opener, answers, word_feedback)[each]) for each in feedbacks)
    if prod(map(len, boards)) > 200:
        boards, feedbacks, count = boards[:2], feedbacks[:2], 2
    left = rng.choice([inf, count, count, count + 1])
    least, after, whole = brute_force(words, weights)
    options = {"max_guesses": None if left == inf else 1 + left, "weights": weights}
    for _ in backends():
        advice = pegwise.assist(
            Words(answers, words), [(opener, feedbacks)], boards=count, **options
        )
        assert [board.remaining for board in advice.boards] == list(map(len, boards))
        best = advice.suggestions[0]
        assert best.proven or pegwise.backend() == "python"
        assert not best.proven or after(boards, left, best.guess) == least(boards, left)
        for each in advice.suggestions if best.proven else ():
            lost, total = after(boards, left, each.guess)
            total = after(boards, inf, each.guess)[1] if lost else total
            assert each.expected == pytest.approx(1 + total / whole(boards))
            chance = None if left == inf else pytest.approx(1 - lost / whole(boards))
            assert each.win_chance == chance


@pytest.mark.skipif("PEGWISE_WORDLE_LISTS" not in os.environ, reason="it needs the real lists")
def test_the_position_of_quordlebot():
    """danvk/quordlebot finds 7.535."""
    folder = os.environ["PEGWISE_WORDLE_LISTS"]
    game = Words(f"{folder}/answers-2315.txt", f"{folder}/guesses-12972.txt")
    rows = [("train", "bbgbb/bbbbb/bybbb/byybb"), ("close", "gbbbb/byybb/bbgyg/bbbby")]
    advice = pegwise.assist(game, rows, boards=4)
    assert [board.remaining for board in advice.boards] == [2, 13, 3, 20]
    best = advice.suggestions[0]
    assert (best.expected <= 7.535, best.sampled, best.proven) == (True, False, False)
