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


@pytest.mark.parametrize("seed", range(60))
def test_a_review_of_small_boards_is_exact_with_any_weights(seed):
    """Half of these weights are too fine for the engine to add up under a limit on rows."""
    rng = random.Random(seed)
    words = rng.sample([a + b + c for a in "abcde" for b in "ab" for c in "abc"], 12)
    answers, count = words[: rng.randint(5, 9)], rng.choice([1, 1, 2])
    weights = {word: rng.choice([1, 2, 3, 10**8 if seed % 2 else 9]) for word in answers}
    secrets, rows = rng.choices(answers, k=count), rng.choice([3, 4, None])
    guesses = rng.sample([word for word in words if word not in secrets], 2)
    least, after, whole = brute_force(words, weights)
    game, options = (
        Words(answers, words),
        {"max_guesses": rows, "weights": weights, "boards": count},
    )
    boards, played = [tuple(answers)] * count, []
    for move in pegwise.review(game, "/".join(secrets), guesses, **options):
        left = rows - len(played) if rows and rows - len(played) >= len(set(boards)) else inf
        own, best = after(tuple(boards), left, move.guess), least(tuple(boards), left)
        # A lost game counts one guess more, which `least` adds to its guesses too.
        regret = max(own[1] - best[1], 0) / whole(boards) if own > best else 0
        graded = pegwise.Reviewer(game, **options).grade(played, move.guess)
        assert (move.exact, move.regret) == (graded.exact, graded)
        assert move.regret == pytest.approx(regret) if move.exact else move.regret <= regret + 1e-9
        assert move.exact or (count == 1 and seed % 2) or pegwise.backend() == "python"
        (advised,) = pegwise.assist(game, played, top=1, **options).suggestions
        if advised.expected:
            optimum = len(played) + least(tuple(boards), inf)[1] / whole(boards)
            assert advised.expected >= optimum - 1e-12
        feedbacks = move.feedback.split("/")
        played.append((move.guess, move.feedback))
        pairs = zip(boards, feedbacks, strict=True)
        boards = [tuple(split(move.guess, board, word_feedback)[got]) for board, got in pairs]


@pytest.mark.skipif("PEGWISE_WORDLE_LISTS" not in os.environ, reason="it needs the real lists")
@pytest.mark.parametrize(
    ("secrets", "counts", "theirs"),
    [
        ("chaff lowly swore paper", [2, 13, 3, 20], 7.535),
        ("harem gaily trite knead", [20, 4, 3, 6], 7.537),
    ],
)
@pytest.mark.sampled
def test_the_positions_of_quordlebot(secrets, counts, theirs):
    folder = os.environ["PEGWISE_WORDLE_LISTS"]
    game = Words(f"{folder}/answers-2315.txt", f"{folder}/guesses-12972.txt")
    rows = [(g, [word_feedback(g, s) for s in secrets.split()]) for g in ("train", "close")]
    advice = pegwise.assist(game, rows, boards=4)
    assert [board.remaining for board in advice.boards] == counts
    best = advice.suggestions[0]
    assert (best.expected <= theirs, best.sampled, best.proven) == (True, False, False)
