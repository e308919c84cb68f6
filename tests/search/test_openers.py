"""Fixed guesses, against brute force."""

import json
import os
import random
from collections import defaultdict
from functools import cache
from itertools import combinations, count
from math import log2
from pathlib import Path

import pytest
import reference

import pegwise
from pegwise import Pegs, Words
from pegwise.fixed import choosing, exhaustive, separating
from pegwise.fixed.improving import filled

FIGURES = {
    "entropy": lambda parts: sum(sum(part) * log2(sum(part)) for part in parts),
    "most-parts": lambda parts: -sum(map(max, parts)),
    "expected-size": lambda parts: sum(sum(part) * len(part) for part in parts),
    "knuth": lambda parts: max(map(sum, parts)),
}


@pytest.fixture
def search_alone(monkeypatch):
    """No good set is found first, so a rule that drops the best one cannot go unseen."""

    def badly(splitter, split, count, poll):
        if count == len(split.guesses) + 1 == 2:
            return filled(splitter, split, count, poll)  # With one to add, that is the search.
        others = [guess for guess in splitter.guesses.tolist() if guess not in split.guesses]
        return splitter.of([*split.guesses, *others][:count])

    monkeypatch.setattr(choosing, "filled", badly)
    monkeypatch.setattr(choosing, "improved", lambda _, __, split, ___: split)
    monkeypatch.setattr(choosing, "FEW_ATTEMPTS", 0)
    monkeypatch.setattr(exhaustive, "BATCH", 2)
    monkeypatch.setattr(separating, "WORDS", 2)
    monkeypatch.setattr(separating, "BLOCK", 100)


def random_game(rng):
    if rng.random() < 0.5:
        words = sorted({"".join(rng.choices("abcdefg", k=3)) for _ in range(30)})
        return Words(rng.sample(words, 20), words), reference.word_feedback
    board = rng.choice([(1, 5), (2, 4), (2, 5), (3, 3), (4, 2), (5, 2)])
    repeats = rng.choice(["any", "any", "guesses", "none"] if board[0] < board[1] else ["any"])
    return Pegs(*board, repeats=repeats), reference.peg_feedback


def parts_of(guesses, weights, feedback):
    parts = defaultdict(list)
    for secret, weight in weights.items():
        parts[tuple(feedback(guess, secret) for guess in guesses)].append(weight)
    return list(parts.values())


def random_case(seed):
    rng = random.Random(seed)
    game, feedback = random_game(rng)
    options, weights = {}, dict.fromkeys(game.secrets, 1)
    if rng.random() < 0.3:
        options["weights"] = weights = {secret: rng.choice([1, 2, 50]) for secret in weights}
    if rng.random() < 0.2:
        options["exclude"] = rng.sample(list(weights), 2)
        weights = {s: weight for s, weight in weights.items() if s not in options["exclude"]}
    kept = options["opener"] = rng.sample(list(game.guesses), rng.choice([0, 0, 1]))

    def sets(size):
        others = [guess for guess in game.guesses if guess not in kept]
        return ((*kept, *more) for more in combinations(others, size - len(kept)))

    return game, options, sets, cache(lambda guesses: parts_of(guesses, weights, feedback))


@pytest.mark.parametrize("seed", range(45))
def test_the_best_set_under_each_rule(search_alone, seed):
    game, options, sets, parts = random_case(seed)
    for size in (2, 3):
        for rule, figure in FIGURES.items():
            found = pegwise.openers(game, size, strategy=rule, threads=1 + seed % 2, **options)
            own = parts(tuple(found.guesses))
            assert (found.proven, len(set(found.guesses))) == (True, size)
            assert figure(own) == pytest.approx(min(map(figure, map(parts, sets(size)))))
            assert (found.parts, found.largest) == (len(own), max(map(len, own)))
            assert found.guesses[: len(options["opener"])] == options["opener"]


@pytest.mark.parametrize("seed", range(45))
def test_the_fewest_that_identify(search_alone, seed):
    game, options, sets, parts = random_case(seed)
    found = pegwise.openers(game, identify=True, **options)
    sizes = count(len(options["opener"]))
    least = next(n for n in sizes if any(max(map(len, parts(own))) == 1 for own in sets(n)))
    assert (found.proven, found.largest, len(found.guesses)) == (True, 1, least)


@pytest.mark.parametrize(("board", "least"), [("2x6", 4), ("3x4", 3), ("4x3", 3), ("3x5", 4)])
@pytest.mark.sampled
def test_known_counts(search_alone, board, least):
    assert len(pegwise.openers(pegwise.game(board), identify=True).guesses) == least


def test_on_every_backend(like_the_mirror):
    assert like_the_mirror(lambda: pegwise.openers(Pegs(3, 3), 2)).proven


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(choosing, "EXACT_WORK", 0)
    monkeypatch.setattr(choosing, "REFUTING_WORK", 0)
    monkeypatch.setattr(choosing, "MOST_ATTEMPTS", 3)
    assert not pegwise.openers(Pegs(3, 5), 2).proven
    assert not pegwise.openers(Pegs(3, 5), identify=True).proven
    assert pegwise.openers(Pegs(3, 5), 2, thorough=True).proven


@pytest.mark.slow
@pytest.mark.skipif("PEGWISE_WORDLE_LISTS" not in os.environ, reason="the lists are not shipped")
def test_the_best_pair_of_wordle():
    lists = Path(os.environ["PEGWISE_WORDLE_LISTS"])
    found = pegwise.openers(Words(lists / "answers-2315.txt", lists / "guesses-12972.txt"))
    assert (found.guesses, round(found.entropy, 5), found.proven) == (
        ["soare", "clint"],
        9.63291,
        True,
    )


def test_the_command(run, refused):
    found = json.loads(run("pegwise", "openers", "--count", 1, "--json").stdout)
    assert (found["guesses"], found["parts"], found["largest"]) == (["1234"], 14, 312)
    assert "strict" in refused("pegwise", "openers", "--mode", "strict")
    assert "--count" in refused("pegwise", "openers", "--identify", "--count", 3)
    assert "adversary" in refused("pegwise", "openers", "--game", "absurdle")
    assert "from 2" in refused("pegwise", "openers", "--count=1", "--opener=1111", "--opener=2222")
