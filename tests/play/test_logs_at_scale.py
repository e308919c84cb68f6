"""What a training run asks of the reviewer, and the strategy that it is compared to."""

import json
import random

import pytest

import pegwise
from pegwise import Pegs, Position, Reviewer


def test_one_guess_is_graded_with_no_secret():
    reviewer = Reviewer(Pegs())
    assert reviewer.grade([], "1122") == pytest.approx((5702 - 5625) / 1296)
    assert reviewer.grade([("1234", "0b2w")], "2545") == pytest.approx(1 / 312)
    assert reviewer.summary.moves == 0
    with pytest.raises(pegwise.ContradictionError):
        reviewer.grade([("1111", "0b"), ("1111", "1b")], "1234")


def test_other_keys_are_copied_and_summed_up_by(run):
    games = [
        {"id": 1, "model": "a", "won": "yes", "secret": "12", "guesses": ["I say [1 2]!"]},
        {"model": "b\x1b", "secret": "12", "guesses": ["11"]},
        {"model": "a"},
        {"secret": "12", "guesses": ["11", "12"]},
    ]
    words = ["pegwise", "review", "--game", "2x3", "--games", "-", "--by", "model"]
    log = "\n".join(map(json.dumps, games))
    done = run(*words, "--json", stdin=log)
    first, _, bad, _ = map(json.loads, done.stdout.splitlines())
    assert (first["id"], first["model"], first["log_won"], first["won"]) == (1, "a", "yes", True)
    assert (bad["model"], "error" in bad) == ("a", True)
    groups = json.loads(done.stderr)["groups"]
    assert [
        (each["value"], each["games"], each["bad_games"], each["win_rate"]) for each in groups
    ] == [
        ("a", 1, 1, 1),
        ("b\x1b", 1, 0, 0),
        ("null", 1, 0, 1),
    ]
    assert r'"b\x1b"' in run(*words, stdin=log).stderr


@pytest.mark.slow
def test_quick_grades_are_near_the_full_ones():
    game, rng = pegwise.game("bulls-and-cows"), random.Random(0)
    log = [
        {"secret": rng.choice(game.secrets), "guesses": rng.sample(game.guesses, 4)} for _ in "123"
    ]
    full, quick = (
        [move for review in Reviewer(game, quick=quick).review_all(log) for move in review]
        for quick in (False, True)
    )
    pairs = list(zip(full, quick, strict=True))
    assert sum(abs(a.regret - b.regret) for a, b in pairs) / len(pairs) < 0.02
    assert all(a.regret == b.regret for a, b in pairs if b.exact)
    assert not all(move.exact for move in quick)


def test_the_random_strategy(refused):
    game = Pegs(3, 4)
    trees = [pegwise.build(game, "random", seed=seed, threads=1 + seed % 2) for seed in (0, 1, 1)]
    assert trees[0] != trees[1] == trees[2]
    for played in trees[1].games():
        position = Position(game)
        for guess in played["guesses"]:
            assert guess == position.best("random", seed=1)
            assert guess in position.candidates()
            position = position.after(guess, game.score(guess, played["secret"]))
    assert pegwise.simulate(Pegs(1, 2), 200, strategy="random").distribution[0] > 70
    assert "--strategy random" in refused("pegwise", "tree", "--seed", 1)


def test_the_legal_guesses_of_a_board():
    game = Pegs(2, 3, mode="strict")
    legal = Position(game, [("11", "1b")]).legal_guesses()
    assert [game.guesses[index] for index in legal] == ["12", "13", "21", "31"]
    assert Position(Pegs(2, 3), [("11", "1b")]).legal_guesses().tolist() == list(range(9))
