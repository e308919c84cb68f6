"""The symmetries of blacks, and those that weights keep, change no answer."""

import json
import random
from math import inf

import pytest
import reference
from verdicts import check_proof

import pegwise
from pegwise import Pegs, Position


def blacks(guess, secret):
    return sum(a == b for a, b in zip(guess, secret, strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_blacks_against_brute_force(kernels, tmp_path, seed):
    rng = random.Random(seed)
    board, mode = (
        rng.choice([(2, 3), (2, 4), (3, 2), (3, 3), (4, 2)]),
        rng.choice(["normal", "strict"]),
    )
    repeats = rng.choice(["any", "any", "guesses"]) if board[0] <= board[1] else "any"
    game, cap = Pegs(*board, repeats=repeats, mode=mode, feedback="black"), rng.choice([None, 4, 5])
    guess, secret = rng.sample(game.secrets, 2)
    position = Position(
        game, [(guess, game.score(guess, secret))] * (len(game.secrets) > 16 or seed % 2)
    )
    played = len(position.history)
    allows = (lambda old, reply, new: blacks(old, new) == reply) if mode == "strict" else None
    legal = [
        g
        for g in game.guesses
        if not (allows and played) or allows(guess, blacks(guess, secret), g)
    ]
    least = reference.least_total(
        legal, position.candidates(), (cap or inf) - played, feedback=blacks, allows=allows
    )
    for _ in kernels():
        claim = pegwise.prove(position, tmp_path / "proof", max_guesses=cap)
        assert (claim.value or inf) == least + played * position.count
        assert check_proof(tmp_path / "proof") == claim


@pytest.mark.parametrize("seed", range(30))
def test_weights_that_keep_some_symmetries_against_brute_force(seed):
    rng, feedback = random.Random(seed), ("full", "black")[seed % 3 == 0]
    game = Pegs(
        *rng.choice([(2, 4), (3, 3), (4, 2)] if feedback == "full" else [(2, 4), (4, 2)]),
        feedback=feedback,
    )
    trait = rng.choice(
        [lambda s: len(set(s)), lambda s: s[0], lambda s: s.count("1"), lambda s: s[0] == s[-1]]
    )
    by_trait = {value: rng.choice([1, 2, 7]) for value in sorted(set(map(trait, game.secrets)))}
    weights = {secret: by_trait[trait(secret)] for secret in game.secrets}
    weights[rng.choice(game.secrets)] += seed % 2
    rule = reference.peg_feedback if feedback == "full" else blacks
    least = reference.least_total(game.guesses, game.secrets, inf, feedback=rule, weights=weights)
    tree = pegwise.build(game, "optimal", weights=weights)
    assert tree.weighted_average == pytest.approx(least / sum(weights.values()))


def test_symmetries_change_no_weighted_optimum_of_a_larger_board():
    game = Pegs(4, 4)
    plain = pegwise.Custom(game.secrets, game.score)  # A table, of which no symmetry is known.
    weights = {secret: len(set(secret)) for secret in game.secrets}
    found, expected = (pegwise.build(g, "optimal", weights=weights) for g in (game, plain))
    assert found.weighted_average == expected.weighted_average


@pytest.mark.parametrize(
    ("board", "objective", "value"),
    [((2, 10), "total", 760), ((4, 4), "total", 1301), ((4, 4), "worst", 6), ((3, 6), "worst", 8)],
)
def test_known_optima_of_blacks(kernels, tmp_path, board, objective, value):
    for _ in kernels():
        pegwise.prove(Pegs(*board, feedback="black"), tmp_path / "proof", objective=objective)
    assert check_proof(tmp_path / "proof").value == value


def forged(tmp_path, game, claim):
    """Checks a true proof with one more claim."""
    pegwise.prove(game, path := tmp_path / "proof")
    head, *lines = map(json.loads, path.read_text().splitlines())
    path.write_text("".join(f"{json.dumps(line)}\n" for line in [head, *lines, claim]))
    return check_proof(path)


@pytest.mark.parametrize(
    ("symmetry", "message"),
    [
        (["00", "012", "012"], "places are not permuted"),
        (["01", "012"], "places are not permuted"),
        (["0"], "places are not permuted"),
        (["01", "012", "011"], "colors are not permuted"),
        (["01", "012", "0123"], "colors are not permuted"),
        (["01", "01", "01"], "does not count the blacks"),
        (["0", "102345678"], "does not count the blacks"),
        (["01", "", ""], "does not count the blacks"),
    ],
)
def test_a_false_symmetry_is_refused(tmp_path, symmetry, message):
    with pytest.raises(pegwise.CheckFailedError, match=message):
        forged(tmp_path, Pegs(2, 3, feedback="black"), {"image": 3, "symmetry": symmetry})


def test_a_symmetry_must_keep_the_position_and_suit_the_table(tmp_path):
    game, swap = Pegs(2, 3, feedback="black"), ["01", "102", "012"]
    assert forged(tmp_path, game, {"rows": [], "least": 1, "symmetries": [swap]})
    with pytest.raises(pegwise.CheckFailedError, match="moves the position"):
        forged(tmp_path, game, {"rows": [0, 1], "least": 1, "symmetries": [swap]})
    with_whites = pegwise.Custom(game.secrets, Pegs(2, 3).score)
    with pytest.raises(pegwise.CheckFailedError, match="does not count the blacks"):
        forged(tmp_path, with_whites, {"rows": [], "least": 1, "symmetries": [swap]})
