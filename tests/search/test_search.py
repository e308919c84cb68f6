"""Exact search, lookahead and auto."""

import random
from array import array
from itertools import product
from math import inf

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import pegwise
from pegwise import Pegs, Position
from pegwise.api.position import situation_of
from pegwise.engine import engine_for
from pegwise.engine.interface import NEVER, SearchSettings, State, keep_going
from pegwise.games.game import rules_of

OPTIMA = {
    2: [8, 21, 45, 81, 132, 198, 284, 388],
    3: [18, 73, 206, 451, 854, 1474, 2359, 3596],
    4: [44, 246, 905, 2463, 5625, 11228, 20471],
    5: [97, 816, 3954, 13496],
    6: [224, 2649, 17281],
}


def checked(tree, tmp_path):
    tree.save(tmp_path / "tree.json")
    return pegwise.load(tmp_path / "tree.json")


def searcher(game, cap=None, *, any_tree=False, cache=1 << 20, table=1 << 20):
    return engine_for(rules_of(game)).new_search(SearchSettings(cap, None, any_tree, cache, table))


@pytest.mark.parametrize(
    ("game", "cap", "total"),
    [
        *[
            pytest.param(Pegs(p, c), None, t, marks=[pytest.mark.slow] * (t > 12_000))
            for p, row in OPTIMA.items()
            for c, t in enumerate(row, 2)
        ],
        (Pegs(4, 6), 5, 5626),
        pytest.param(Pegs(4, 8), 6, 20473, marks=pytest.mark.slow),
        (Pegs(3, 5, mode="strict"), None, 455),
        (Pegs(4, 6, mode="strict"), None, 5660),
        pytest.param(pegwise.game("bulls-and-cows"), None, 26274, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_published_optima(tmp_path, game, cap, total):
    tree = checked(pegwise.build(game, "optimal", max_guesses=cap), tmp_path)
    assert tree.total == total
    assert tree.worst <= (cap or inf)


@pytest.mark.parametrize(("board", "total"), [((2, 6), 132), ((3, 4), 206), ((4, 3), 246)], ids=str)
def test_small_optima_on_every_backend(backend, board, total):
    assert pegwise.build(Pegs(*board), "optimal").total == total


@pytest.mark.parametrize("seed", range(12))
def test_a_sample_calls_hopeless_only_what_is(kernel, seed):
    """Two guesses have room for 20 secrets. One guess leaves just that, or one more, in a part."""
    game, rng = Pegs(5, 5), random.Random(seed)
    engine = engine_for(rules_of(game))
    parts = engine.split(
        rules_of(game).encode_guess("11223"), engine.list_codes(secrets=True)
    ).values()
    secrets = [rng.sample(part, min(len(part), 20 + seed % 2)) for part in map(list, parts)]
    secrets = array("Q", sorted(code for part in secrets[seed // 2 :] for code in part))
    assert len(secrets) >= 200
    largest = pegwise.partition_counts(game, None, list(map(rules_of(game).decode, secrets))).max(
        axis=1
    )
    options, _ = searcher(game, 3, table=1 << 24).options(
        State(secrets, None, 0), NEVER, keep_going
    )
    assert bool(options) == (largest.min() <= 20) == (seed % 2 == 0)


@pytest.mark.sampled
@pytest.mark.parametrize("game", [Pegs(4, 5), Pegs(6, 3), Pegs(4, 6, repeats="none")], ids=str)
def test_families_give_the_totals_of_a_table(game):
    """The same game as a table has no families. These sets are too large for brute force."""
    secrets = random.Random(0).sample(game.secrets, 270)
    table = pegwise.Custom(secrets, game.score, guesses=game.guesses)
    for size, cap in product((40, 90, 270), (None, 6)):
        totals = {
            pegwise.build(
                each, "optimal", exclude=list({*each.secrets} - {*secrets[:size]}), max_guesses=cap
            ).total
            for each in (game, table)
        }
        assert len(totals) == 1


@settings(max_examples=120)
@given(
    board=st.sampled_from([(1, 7), (2, 4), (2, 6), (3, 3), (3, 4), (4, 2), (4, 3), (5, 2)]),
    repeats=st.sampled_from(["any", "guesses", "none"]),
    mode=st.sampled_from(["normal", "strict"]),
    cap=st.sampled_from([None, 1, 2, 3, 4, 5]),
    seed=st.integers(),
)
def test_random_subsets_against_brute_force(backend, board, repeats, mode, cap, seed):
    rng = random.Random(seed)
    game = Pegs(*board, repeats=repeats if board[0] < board[1] else "any", mode=mode)
    secrets = sorted(rng.sample(game.secrets, rng.randint(1, min(22, len(game.secrets)))))
    guesses, allows, legal = list(game.guesses), None, None
    if mode == "strict":
        guesses = sorted({*secrets, *rng.sample(guesses, rng.choice([0, 5]))})
        legal = array("Q", map(rules_of(game).encode_guess, guesses))

        def allows(played, reply, guess):
            return reference.peg_feedback(played, guess) == reply

    expected = min(NEVER, reference.least_total(guesses, secrets, cap or inf, allows=allows))
    state = State(array("Q", map(rules_of(game).encode_secret, secrets)), legal, 0)
    search = searcher(game, cap)
    for limit in (0, expected - 2, expected, expected + 1, NEVER):
        limit = max(0, min(limit, NEVER))
        found = search.solve(state, limit, keep_going)
        assert found == expected if expected < limit else limit <= found <= expected
    feasible = searcher(game, cap, any_tree=True).solve(state, NEVER, keep_going) < NEVER
    assert feasible == (expected < NEVER)
    if feasible:
        lengths = search.best_tree(state, keep_going).game_lengths()
        assert (len(lengths), sum(lengths)) == (len(secrets), expected)
        assert max(lengths) <= (cap or inf)


@pytest.mark.slow
def test_caps_that_can_be_met_but_raise_the_total(kernel):
    game, rng, raised = Pegs(2, 6), random.Random(1), 0
    for _ in range(150):
        secrets = sorted(rng.sample(game.secrets, rng.randint(5, 12)))
        state = State(array("Q", map(rules_of(game).encode_secret, secrets)), None, 0)
        totals = [reference.least_total(game.guesses, secrets, cap) for cap in (inf, 3)]
        found = [searcher(game, cap).solve(state, NEVER, keep_going) for cap in (None, 3)]
        assert found == [min(NEVER, total) for total in totals]
        raised += totals[0] < totals[1] < inf
    assert raised


@pytest.mark.parametrize("board", [(3, 6), (4, 4), (5, 3), (7, 2)], ids=str)
@pytest.mark.slow
def test_larger_subsets_against_the_mirror(like_the_mirror, board):
    """These are big enough for ranked tables, sized parts and shares of the gap."""
    game, rng = Pegs(*board), random.Random(2)
    codes = engine_for(rules_of(game)).list_codes(secrets=True)
    cases = [
        (State(array("Q", sorted(rng.sample(codes, size))), None, 0), cap)
        for size in (15, 40, 70)
        for cap in (None, 4)
    ]
    like_the_mirror(
        lambda: [searcher(game, cap).solve(state, NEVER, keep_going) for state, cap in cases]
    )


def test_a_full_cache_and_no_large_table_cost_only_time(kernel):
    search = searcher(Pegs(), 5, cache=256, table=0)
    assert (
        sum(search.best_tree(situation_of(Position(Pegs())).state, keep_going).game_lengths())
        == 5626
    )


def test_a_cap_counts_the_rows_played():
    position = Position(Pegs()).after("1111", "0b")
    assert pegwise.build(position, "optimal", max_guesses=6).worst == 6
    for cap in (1, 5):
        with pytest.raises(pegwise.NoStrategyError, match=f"no strategy .* within {cap}"):
            position.best("optimal", max_guesses=cap)


def test_an_opener_that_tells_nothing_costs_one_guess_a_secret():
    position = Position(Pegs()).after("1122", "1b1w")
    wasted = pegwise.build(position, "optimal", opener="1122")
    assert wasted.total == pegwise.build(position, "optimal").total + position.count


def test_a_tree_of_the_least_worst_case(tmp_path):
    assert checked(pegwise.build(Pegs(), "optimal", objective="worst"), tmp_path).worst == 5
    with pytest.raises(pegwise.NoStrategyError, match="within 4"):
        pegwise.build(Pegs(), "optimal", objective="worst", max_guesses=4)
    with pytest.raises(pegwise.OptionError, match="is for --strategy optimal"):
        pegwise.build(Pegs(), "lookahead", objective="worst")


def test_bounds_close_on_the_total():
    seen = []
    pegwise.build(Pegs(4, 7), "optimal", progress=seen.append)
    lower, upper = [p.lower for p in seen], [p.upper for p in seen if p.upper]
    assert lower == sorted(lower)
    assert upper == sorted(upper, reverse=True)
    assert lower[0] < lower[-1] == 11228 == upper[-1]


def test_lookahead_is_an_upper_bound_that_width_closes(tmp_path):
    game = Pegs(4, 5)
    trees = [pegwise.build(game, "lookahead", width=width) for width in (1, 3, 625)]
    totals = [checked(tree, tmp_path).total for tree in trees]
    assert totals[0] > totals[2] == 2463
    assert totals == sorted(totals, reverse=True)


def test_lookahead_is_the_same_on_any_kernel_and_thread_count(kernel, monkeypatch):
    tree = pegwise.build(Pegs(4, 7), "lookahead", width=2, threads=3)
    monkeypatch.delenv("PEGWISE_BACKEND")
    assert tree == pegwise.build(Pegs(4, 7), "lookahead", width=2, threads=1)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((Pegs(3, 4), {"width": width}) for width in (1, 8)),
        (Pegs(2, 7), {"width": 2, "max_guesses": 6}),
        (Pegs(4, 3), {"width": 1}),
        (Pegs(6, 2), {"width": 2}),
        (Pegs(3, 6, repeats="none"), {"width": 1}),
        (Pegs(3, 5, repeats="guesses", mode="strict"), {"width": 2}),
        (Pegs(4, 4, mode="strict"), {"width": 2, "max_guesses": 5}),
        (Pegs(3, 4, feedback="black"), {"width": 2}),
        (pegwise.Words(map("".join, product("abcde", "aei", "st", "sx"))), {"width": 2}),
    ],
    ids=str,
)
def test_the_c_and_the_mirror_look_ahead_to_valid_trees(monkeypatch, tmp_path, game, options):
    compiled = checked(pegwise.build(game, "lookahead", threads=1, **options), tmp_path)
    greedy = pegwise.build(game, "most-parts").total
    monkeypatch.setenv("PEGWISE_BACKEND", "python")
    for tree in compiled, checked(pegwise.build(game, "lookahead", **options), tmp_path):
        assert tree.total <= greedy
        assert tree.worst <= options.get("max_guesses", inf)


@pytest.mark.slow
def test_lookahead_needs_no_table_of_all_pairs(tmp_path):
    tree = pegwise.build(Pegs(5, 8), "lookahead", width=1, memory="200M", threads=2)
    assert checked(tree, tmp_path).total < 180287


def test_a_lookahead_that_misses_a_cap_claims_no_impossibility():
    with pytest.raises(pegwise.NoStrategyError, match="lookahead found no"):
        pegwise.build(Pegs(), "lookahead", max_guesses=4)


def test_a_search_that_looks_long_is_announced_and_not_refused():
    def stop(_):
        raise KeyboardInterrupt

    with (
        pytest.warns(pegwise.PegwiseWarning, match="--checkpoint"),
        pytest.raises(KeyboardInterrupt),
    ):
        pegwise.build(Pegs(5, 8, mode="strict"), "optimal", progress=stop)


def test_auto_on_the_classic_game():
    tree = pegwise.build(Pegs())
    assert (tree.total, tree.worst) == (5626, 5)
    for secret in Pegs().secrets[::37]:
        position = Position(Pegs())
        for guess in tree.play(secret):
            assert position.best() == guess
            position = position.after(guess, Pegs().score(guess, secret))


def test_auto_goes_on_when_five_is_out_of_reach():
    position = Position(Pegs()).after("1111", "0b")
    tree = pegwise.build(position)
    assert tree.secrets == 625
    assert tree.worst > 5
    assert tree.opener == position.best()
