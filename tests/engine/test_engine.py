"""Feedback and partition counts: one test body for every backend."""

import os
import random
from array import array
from collections import Counter
from itertools import product

import numpy as np
import pytest
from reference import peg_feedback

import pegwise
from pegwise import Pegs
from pegwise.engine import usable_backends
from pegwise.engine.interface import NEVER, SearchSettings, keep_going
from pegwise.games.game import rules_of
from pegwise.positions.start import start_of

BOARDS = [(1, 2), (2, 16), (3, 5), (4, 6), (5, 8), (6, 9), (7, 3), (9, 11), (12, 2), (12, 16)]
AROUND_WIDTHS = [1, 7, 8, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129]
AROUND_COUNTERS = [14, 15, 16, 30, 31, 254, 255, 256, 511, 1023, 1024, 1025]


def draw(codes, count, seed):
    rng = random.Random(seed)
    return [codes[rng.randrange(len(codes))] for _ in range(count)]


def expected_counts(game, guesses, secrets):
    names = list(map(str, game.feedbacks))
    tallies = [Counter(peg_feedback(guess, secret) for secret in secrets) for guess in guesses]
    return [[tally[name] for name in names] for tally in tallies]


@pytest.mark.skipif(not os.environ.get("PEGWISE_REQUIRE_NATIVE"), reason="the mirror may be alone")
def test_the_compiled_engine_is_there():
    assert "portable" in usable_backends()


@pytest.mark.slow
def test_every_classic_pair(backends):
    game = Pegs()
    index = {str(feedback): number for number, feedback in enumerate(game.feedbacks)}
    codes = list(game.secrets)
    expected = [[index[peg_feedback(guess, secret)] for secret in codes] for guess in codes]
    for backend in backends():
        assert pegwise.backend() == backend
        matrix = pegwise.score_matrix(game)
        assert matrix.dtype == np.uint8
        assert matrix.tolist() == expected


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.sampled
def test_sizes_around_each_vector_width(backends, board):
    game = Pegs(*board)
    names = np.array(list(map(str, game.feedbacks)))
    for size in AROUND_WIDTHS:
        many, few = draw(game.guesses, size, size), draw(game.secrets, 5, -size)
        for guesses, secrets in ((many, [*few, many[0]]), (few, many)):
            feedbacks = [[peg_feedback(guess, secret) for secret in secrets] for guess in guesses]
            counts = expected_counts(game, guesses, secrets)
            for _ in backends():
                assert names[pegwise.score_matrix(game, guesses, secrets)].tolist() == feedbacks
                assert pegwise.partition_counts(game, guesses, secrets).tolist() == counts


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.sampled
def test_sizes_around_each_counter_limit(backends, board):
    game = Pegs(*board)
    guesses, drawn = draw(game.guesses, 3, 0), draw(game.secrets, max(AROUND_COUNTERS), 1)
    for size in AROUND_COUNTERS:
        # Equal secrets all land in one counter, which is what would overflow it.
        for secrets in (drawn[:size], guesses[:1] * size):
            counts = expected_counts(game, guesses, secrets)
            for _ in backends():
                assert pegwise.partition_counts(game, guesses, secrets).tolist() == counts


@pytest.mark.parametrize("size", [65_535, 65_536, 65_537])
@pytest.mark.sampled
def test_counts_past_sixteen_bits(backend, size):
    game = Pegs(6, 8)
    counts = pegwise.partition_counts(game, ["111111", "222222"], [0] * size)
    assert (counts[0, -1], counts[1, 0], counts.sum()) == (size, size, 2 * size)


@pytest.mark.parametrize("repeats", ["any", "guesses", "none"])
def test_text_and_indices_agree(backend, repeats):
    game = Pegs(3, 5, repeats=repeats)
    whole = pegwise.score_matrix(game, list(game.guesses), list(game.secrets))
    assert np.array_equal(pegwise.score_matrix(game), whole)
    rows, columns = np.array([5, 0, -1]), range(3, 40, 7)
    assert np.array_equal(pegwise.score_matrix(game, rows, columns), whole[rows][:, columns])
    assert np.array_equal(pegwise.score_matrix(game, game.guesses[7]), whole[7:8])


def test_empty_selections(backend):
    assert pegwise.score_matrix(Pegs(), [], None).shape == (0, 1296)
    assert pegwise.partition_counts(Pegs(), [0], []).tolist() == [[0] * 14]


@pytest.mark.parametrize("guesses", [[1296], [-1297], [1.5], [True], [[0]], ["7777"], b"1122"])
def test_bad_selections(guesses):
    with pytest.raises(pegwise.PegwiseError):
        pegwise.score_matrix(Pegs(), guesses)


@pytest.mark.parametrize("function", [pegwise.score_matrix, pegwise.partition_counts])
def test_a_result_too_big_is_refused_with_its_size(function):
    with pytest.raises(pegwise.LimitError, match=r"281,474,976,710,656 x .* needs about \d"):
        function(Pegs(12, 16))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    "game",
    [
        Pegs(4, 4),
        Pegs(4, 4, feedback="black"),
        pegwise.Words(map("".join, product("abc", repeat=5))),
        pegwise.Words(map("".join, product("ab", repeat=7))),  # Its feedback needs two bytes.
        pegwise.Custom(
            list(map(str, range(70))), lambda a, b: abs(int(a) - int(b)) // 3 + (a != b)
        ),
    ],
    ids=["pegs", "blacks", "words", "long words", "table"],
)
def test_measured_parts(like_the_mirror, game, weighted):
    weights = {code: 1 + n % 7 for n, code in enumerate(game.secrets)} if weighted else None
    start = start_of(rules_of(game), weights, None)
    guesses = array("Q", draw(start.rules.guesses, 66, 0))
    lists = [array("Q", draw(start.rules.secrets, size, 1)) for size in (0, 1, 65)]
    found = like_the_mirror(lambda: [start.engine.measure_parts(guesses, some) for some in lists])
    assert [{sum(parts.sizes) for parts in each} for each in found] == [{0}, {1}, {65}]
    assert any(parts.weights != parts.sizes for parts in found[-1]) == weighted


@pytest.mark.parametrize("each", [False, True])
def test_a_search_values_a_guess_that_may_not_follow_itself(like_the_mirror, each):
    def totals():
        start = start_of(rules_of(Pegs(3, 3)), None, None)
        secrets, others = start.state.secrets[:9], start.state.secrets[9:]
        state = start.state._replace(secrets=secrets, guesses=secrets)
        search = start.engine.new_search(SearchSettings(6, None, False, 1 << 20, 1 << 20))
        return [dict(search.among(state, array("Q", [g]), NEVER, keep_going, each)) for g in others]

    assert all(like_the_mirror(totals))
