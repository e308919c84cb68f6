import random
from array import array

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import pegwise
from pegwise import Pegs, Position
from pegwise.api.position import situation_of
from pegwise.engine import engine_for
from pegwise.engine.interface import GREEDY_RULES, State, keep_going
from pegwise.games.game import rules_of

PUBLISHED = {
    "first": ("1111", 7471, [1, 4, 25, 108, 305, 602, 196, 49, 6]),
    "knuth": ("1122", 5801, [1, 6, 62, 533, 694]),
    "expected-size": ("1123", 5696, [1, 10, 54, 645, 583, 3]),
    "entropy": ("1234", 5722, [1, 4, 71, 612, 596, 12]),
    "most-parts": ("1123", 5668, [1, 12, 72, 635, 569, 7]),
}


@pytest.mark.parametrize("rule", GREEDY_RULES)
def test_published_classic_trees(backend, rule):
    tree = pegwise.build(Pegs(), rule)
    assert (tree.opener, tree.total, tree.distribution) == PUBLISHED[rule]


def test_knuths_own_example():
    assert pegwise.build(Pegs(), "minimax").play("3632") == ["1122", "1344", "3526", "1462", "3632"]


@pytest.mark.parametrize(
    ("name", "opener", "total"),
    [("4x10", "1234", 58103), ("5x8", "11223", 183775), ("6x6", "111234", 248146)],
)
@pytest.mark.slow
def test_published_larger_trees(kernel, name, opener, total):
    tree = pegwise.build(pegwise.game(name), "knuth", opener=opener)
    assert (tree.total, tree.worst) == (total, 7)


@pytest.mark.parametrize("rule", GREEDY_RULES)
@pytest.mark.parametrize(
    "game",
    [
        Pegs(1, 5),
        Pegs(2, 11),
        Pegs(3, 6, repeats="none"),
        Pegs(3, 5, repeats="guesses"),
        Pegs(3, 5, repeats="guesses", mode="strict"),
        Pegs(4, 4, mode="strict"),
        Pegs(5, 3),
        Pegs(5, 5, repeats="none"),
        Pegs(8, 2),
    ],
    ids=str,
)
@pytest.mark.sampled
def test_trees_equal_the_mirrors_on_any_thread_count(like_the_mirror, game, rule):
    def build():
        tree = pegwise.build(game, rule, threads=1)
        assert pegwise.backend() == "python" or pegwise.build(game, rule, threads=3) == tree
        return tree

    like_the_mirror(build)


@settings(max_examples=60)
@given(
    board=st.sampled_from([(2, 7), (3, 4), (3, 6), (4, 4), (4, 5), (5, 3)]),
    repeats=st.sampled_from(["any", "guesses", "none"]),
    rule=st.sampled_from(GREEDY_RULES),
    size=st.integers(1, 90),
    seed=st.integers(),
)
def test_choices_against_the_definition(backends, board, repeats, rule, size, seed):
    """Some colors are left out and some made interchangeable, so that every reduction fires."""
    rng = random.Random(seed)
    game = Pegs(*board, repeats=repeats if board[0] < board[1] else "any")
    absent = set(rng.sample(game.symbols, rng.randrange(3)))
    pool = [s for s in game.secrets if not absent & set(s)] or list(game.secrets)
    secrets = set(rng.sample(pool, min(size, len(pool))))
    for _ in range(rng.randrange(3)):
        a, b = rng.sample(game.symbols, 2)
        secrets |= {secret.translate(str.maketrans(a + b, b + a)) for secret in secrets}
    secrets = sorted(secrets)
    state = State(array("Q", map(rules_of(game).encode_secret, secrets)), None, 0)
    expected = reference.greedy_guess(rule, list(game.guesses), secrets)
    for _ in backends():
        chosen = engine_for(rules_of(game)).greedy_guess(rule, state, keep_going)
        assert rules_of(game).decode(chosen) == expected


@pytest.mark.parametrize("rule", GREEDY_RULES[1:])
@pytest.mark.parametrize("board", [(4, 9), (5, 6), (6, 4), (8, 3), (12, 2)], ids=str)
@pytest.mark.sampled
def test_family_pruning_against_costing_every_guess(kernels, board, rule):
    """One kernel costs every guess. Each must find its choice by pruning, and in a shorter list."""
    game, rng = Pegs(*board), random.Random(0)
    fastest = engine_for(rules_of(game))
    codes = fastest.list_codes(secrets=True)
    for size in (3, 9, 15, 16, 64, 65, 255, 256, 600, 1500):
        for pool in (codes, codes[: 2 * size]):
            secrets = array("Q", sorted(rng.sample(pool, size)))
            expected = fastest.greedy_guess(rule, State(secrets, codes, 0), keep_going)
            some = array("Q", sorted({expected, *secrets, *codes[::50]}))
            for _ in kernels():
                engine = engine_for(rules_of(game))
                assert engine.greedy_guess(rule, State(secrets, None, 0), keep_going) == expected
                assert engine.greedy_guess(rule, State(secrets, some, 0), keep_going) == expected


def test_a_cap_that_a_rule_breaks():
    with pytest.raises(pegwise.NoStrategyError, match="up to 6"):
        pegwise.build(Pegs(), "entropy", max_guesses=5)
    with pytest.raises(pegwise.NoStrategyError):
        Position(Pegs()).best("entropy", max_guesses=5)
    assert Position(Pegs()).best("knuth", max_guesses=5) == "1122"


def test_a_tree_from_a_position_counts_the_rows_played():
    whole = pegwise.build(Pegs(), "knuth")
    position = Position(Pegs()).after("1122", "1b0w")
    tree = pegwise.build(position, "knuth")
    assert tree.secrets == position.count == 256
    assert tree.total == sum(len(whole.play(secret)) for secret in position.candidates())


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_the_end(threads):
    seen = []
    pegwise.build(Pegs(), "knuth", threads=threads, progress=seen.append)
    done = [progress.done for progress in seen]
    assert len(done) > 5
    assert done == sorted(done)
    assert done[-1] == seen[-1].total == 1296


def test_a_poll_that_raises_stops_the_engine(kernel):
    def poll():
        raise KeyError("stop")

    game = Pegs(6, 8)
    with pytest.raises(KeyError, match="stop"):
        engine_for(rules_of(game)).greedy_tree("knuth", situation_of(Position(game)).state, poll)


def test_a_job_past_the_memory_limit_is_refused_with_its_size():
    with pytest.raises(pegwise.LimitError, match=r"262,144 secrets, needs about \d+\.\d MB"):
        pegwise.build(Pegs(6, 8), "knuth", memory="10M")
