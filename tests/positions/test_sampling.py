"""Huge boards, and the sampler where the truth can be listed."""

import random
from collections import Counter
from dataclasses import astuple

import pytest
import reference

import pegwise
from pegwise import Pegs, Position
from pegwise.engine import engine_for
from pegwise.engine.interface import keep_going
from pegwise.games.game import rules_of
from pegwise.positions import sample as sampling


def true_rows(game, rng, count):
    secret = rules_of(game).secrets[rng.randrange(len(game.secrets))]
    guesses = [rules_of(game).guesses[rng.randrange(len(game.guesses))] for _ in range(count)]
    return [(guess, rules_of(game).feedback_of(guess, secret)) for guess in guesses]


def fitting(game, rows):
    shown = [
        (rules_of(game).decode(guess), str(game.feedbacks[feedback])) for guess, feedback in rows
    ]
    return [s for s in game.secrets if all(reference.peg_feedback(g, s) == f for g, f in shown)]


@pytest.mark.parametrize("repeats", ["any", "guesses", "none"])
@pytest.mark.parametrize("board", [(1, 3), (2, 16), (4, 4), (4, 6), (9, 2)], ids=str)
def test_an_unthinned_sample_is_everything(backends, board, repeats):
    game = Pegs(*board, repeats=repeats if board[0] <= board[1] else "any")
    rng = random.Random(0)
    for count in (0, 1, 1, 2, 2, 3, 5):
        rows = true_rows(game, rng, count)
        if count == 2:  # These may well contradict each other.
            rows[1] = rows[1][0], rng.randrange(rules_of(game).win)
        expected = fitting(game, rows)
        for _ in backends():
            found, scale = engine_for(rules_of(game)).sample(rows, 10_000, 0, keep_going)
            assert (list(map(rules_of(game).decode, sorted(found))), scale) == (expected, 1)


@pytest.mark.parametrize("game", [Pegs(12, 16), Pegs(9, 11, repeats="none"), Pegs(5, 8)], ids=str)
def test_the_mirror_draws_the_same_sample(like_the_mirror, game):
    rows = true_rows(game, random.Random(1), 2)
    found = like_the_mirror(lambda: engine_for(rules_of(game)).sample(rows, 100, 7, keep_going))
    assert found[1] > 1


def test_every_secret_is_equally_likely_and_the_count_is_unbiased(kernel):
    game, runs = Pegs(4, 6), 20_000
    rows = [(rules_of(game).encode_guess("1123"), rules_of(game).encode_feedback("1b1w"))]
    weights = Counter()
    for seed in range(runs):
        found, scale = engine_for(rules_of(game)).sample(rows, 24, seed, keep_going)
        assert scale > 1
        for code in found:
            weights[rules_of(game).decode(code)] += scale / runs
    assert sorted(weights) == fitting(game, rows)
    # Each weight is 1 on average, with a standard error of about 0.025.
    assert all(0.88 < weight < 1.12 for weight in weights.values())
    assert weights.total() == pytest.approx(len(weights), rel=0.01)


def test_an_estimate_is_marked_and_close():
    position = Position(Pegs(8, 12)).after("11112222", "0b0w")
    assert not position.exact
    assert position.count == pytest.approx(10**8, rel=0.1)
    assert all(not set("12") & set(code) for code in position.candidates(50))


@pytest.mark.parametrize(
    "game",
    [Pegs(8, 12), Pegs(12, 16), Pegs(8, 14, repeats="none"), Pegs(8, 9, mode="strict")],
    ids=str,
)
@pytest.mark.sampled
def test_a_whole_game_never_repeats_a_guess(game):
    match = pegwise.Match(game, seed=3, rows=20)
    while match.status == "playing":
        assert match.position.count
        assert match.position.best() == match.position.best()
        match.guess(match.position.best())
    guesses = [guess for guess, _ in match.position.history]
    assert (match.status, len(set(guesses))) == ("won", len(guesses))


@pytest.mark.parametrize("repeats", ["any", "guesses", "none"])
def test_enumerating_finds_exactly_the_secrets_that_fit(backends, repeats):
    rng, empty = random.Random(4), 0
    for _ in range(30):
        game = Pegs(*rng.choice([(1, 3), (2, 16), (4, 5), (5, 5), (3, 9)]), repeats=repeats)
        rules, rows = rules_of(game), true_rows(game, rng, rng.randint(1, 4))
        if rng.random() < 0.3:
            rows[0] = rows[0][0], rng.randrange(rules.win)
        expected = fitting(game, rows)
        for _ in backends():
            engine = engine_for(rules)
            found, scale = engine.enumerate(rows, (1 << 60, 0, 5000), keep_going)
            assert (list(map(rules.decode, sorted(found))), scale) == (expected, 1)
            # With no work to spare it still finds one, and does not pass that for all of them.
            found, scale = engine.enumerate(rows, (0, 1, 5000), keep_going)
            assert bool(found) == bool(expected)
            assert scale > 1 or len(found) == len(expected)
        empty += not expected
    assert empty


@pytest.mark.parametrize("mode", ["normal", "strict"])
def test_a_secret_is_found_although_the_samples_miss_it(monkeypatch, mode):
    for name in ("SMALL_POPULATION", "LARGE_POPULATION", "SEARCH_WORK"):
        monkeypatch.setattr(sampling, name, 1)
    match = pegwise.Match(Pegs(12, 16, repeats="none", mode=mode), seed=2, rows=30)
    while match.status == "playing":
        assert match.position.count
        match.guess(match.position.best())
    assert match.status == "won"


def test_a_contradiction_is_found_and_repaired():
    game, rows = Pegs(8, 12), [("12345678", "8w"), ("21436587", "8b")]
    with pytest.raises(pegwise.ContradictionError):
        Position(game, [("12345678", "8w"), ("21436587", "7b")])
    assert pegwise.assist(game, rows).solved
    advice = pegwise.assist(game, [("12345678", "8b"), ("21436587", "8b")])
    assert astuple(advice.repairs[0])[:3] == (1, "0b8w", 1)


def test_a_likely_repair_is_found_although_few_secrets_give_it():
    repairs = pegwise.assist(Pegs(12, 16), [("123456789ABC", "11b1w")]).repairs
    assert repairs[0].feedback == "1b11w"
    assert (1, "11b0w", 180, "one peg off") in map(astuple, repairs)


def test_the_commands_work_there(run, refused):
    solver = ["pegwise-solver", "--game", "10x10"]
    done = run("pegwise", "judge", *solver[1:], "--sample", 2, "--max-guesses", 14, "--", *solver)
    assert "PASSED" in done.stdout
    assert "an estimate" in run("pegwise", "assist", "--game", "12x16", "112233445566=2b3w").stdout
    graded = run("pegwise", "review", "--game", "8x12", "--secret", "1234ABCC", "11111111").stdout
    assert "~ marks an estimate" in graded
    assert "simulate" in refused("pegwise", "tree", "--game", "7x8")
