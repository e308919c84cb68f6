"""Damaged input and hostile arguments get an error of one line, and never a crash.

Each test is seeded. `make fuzz` runs many more seeds, under the sanitizers.
"""

import inspect
import json
import os
import random
import warnings
from array import array
from contextlib import contextmanager, suppress
from functools import wraps
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from mutations import as_saved, damaged_bytes, damaged_json
from verdicts import outcome

import pegwise
from pegwise import Pegs, Position, Words
from pegwise.engine import engine_for
from pegwise.engine.interface import (
    GREEDY_RULES,
    NEVER,
    PIECES,
    Piece,
    SearchSettings,
    State,
    keep_going,
)
from pegwise.games.game import rules_of
from pegwise.games.weights import Weights

WORDS = ["año", "ano", "ala", "ola", "oso", "osa", "asa", "sal", "sol", "los", "las", "q̃ua"]
GAMES = [
    Pegs(3, 4),
    Pegs(2, 5, repeats="none", symbols="äBß4E"),
    Pegs(3, 3, mode="strict"),
    Words(WORDS[2:], WORDS),
    Words(WORDS, mode="hard"),
    Pegs(3, 3, feedback="black", repeats="guesses", mode="strict"),
    Words(WORDS[2:], WORDS, feedback="count"),
    Words(["1+1=2", "1+2=3", "2+1=3", "3-1=2", "3-2=1", "-1=-1"], alphabet="123+-="),
    pegwise.Custom(["a=b", 'say "é"', "1", "2", "x y"], lambda g, s: "<=>"[len(g + s) % 3]),
]


@pytest.fixture(params=range(int(os.environ.get("PEGWISE_FUZZ_SEEDS", 1))))
def rng(request):
    return random.Random(request.param)


@contextmanager
def clean_failure(*allowed):
    with warnings.catch_warnings(), suppress(*allowed):
        warnings.simplefilter("ignore", pegwise.PegwiseWarning)
        try:
            yield
        except pegwise.PegwiseError as error:
            message = str(error)
        else:
            return
        assert message.isprintable(), message
        assert 0 < len(message) < 1500, message


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_codes_and_feedback(rng, game):
    def damaged(text):
        return damaged_bytes(rng, text.encode()).decode(errors="surrogateescape")

    rules = rules_of(game)
    for _ in range(1000):
        guess, feedback = rng.choice(game.guesses), rng.randrange(len(game.feedbacks))
        with clean_failure():
            code = rules.encode_guess(damaged(guess))
            assert rules.encode_guess(rules.decode(code)) == code
        with clean_failure():
            read = rules.encode_feedback(damaged(str(game.feedbacks[feedback])))
            assert rules.encode_feedback(str(game.feedbacks[read])) == read >= 0
        with clean_failure():
            read = rules.encode_reply(damaged(rules.reply_line(feedback)))
            assert rules.encode_reply(rules.reply_line(read)) == read >= 0


@pytest.mark.parametrize(
    "text",
    ["\n".join(WORDS), json.dumps(WORDS), "word,count\n" + ",7\r\n".join(WORDS), " ".join(WORDS)],
    ids=["lines", "json", "csv", "spaces"],
)
def test_word_lists(rng, tmp_path, text):
    read = 0
    for _ in range(300):
        (path := tmp_path / "words").write_bytes(as_saved(rng, damaged_bytes(rng, text.encode())))
        with clean_failure():
            game = Words(path)
            assert game == Words(list(game.secrets))
            assert pegwise.build(game, "knuth", threads=1).secrets == len(game.secrets)
            read += 1
    assert read


@pytest.mark.parametrize(
    ("game", "suffix"), [*((game, "json") for game in GAMES), (GAMES[3], "csv"), (GAMES[4], "tree")]
)
def test_strategies(rng, tmp_path, game, suffix):
    pegwise.build(game, "knuth").save(path := tmp_path / f"tree.{suffix}")
    whole = path.read_bytes()
    for _ in range(200):
        if suffix == "json" and rng.random() < 0.6:
            path.write_bytes(damaged_json(rng, json.dumps(json.loads(whole)).encode()))
        else:
            path.write_bytes(as_saved(rng, damaged_bytes(rng, whole)))
        with clean_failure():
            tree = pegwise.load(path, None if suffix == "json" else game)
            secrets = Position(tree.game, tree.history).candidates()
            assert [tree.play(secret)[-1] for secret in secrets] == secrets


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.sampled
def test_the_checkers_agree_and_accept_nothing_false(rng, tmp_path, game):
    start = rng.choice([game, Position(game).after(game.guesses[0], game.score(*game.secrets[:2]))])
    options = rng.choice([{}, {}, {"objective": "worst"}, {"max_guesses": 2}])
    pegwise.prove(start, path := tmp_path / "proof", **options)
    whole = path.read_bytes()
    for _ in range(150):
        damage = rng.choice([damaged_json, damaged_json, damaged_bytes])
        path.write_bytes(as_saved(rng, damage(rng, whole)))
        slow, fast = (outcome(path, fast=fast) for fast in (False, True))
        if not isinstance(slow, pegwise.Claim):
            assert not isinstance(fast, pegwise.Claim), slow
            for error in (slow, fast):
                with clean_failure():
                    raise error
            continue
        assert fast == slow
        stated = {name: getattr(slow, name) for name in ("objective", "max_guesses", "opener")}
        truth = pegwise.prove(Position(slow.game, slow.history), tmp_path / "truth", **stated)
        assert slow.value == truth.value


HOSTILE = [
    *(None, True, 0, -1, 3, 1 << 31, 1 << 64, -(1 << 63), 0.5, float("nan"), 1j),
    *("", "\0", "\n", "\ud800", "x" * 5000, "12", b"12", bytearray(3), object(), int, len),
    *([], [None], [[]], ["12", 3], [("12",)], [("12", None)], {"12": "1b"}, {1}, range(1 << 40)),
    *(np.zeros((2, 2)), np.array([1 << 40]), np.int8(-3), array("Q", [1 << 63]), Path("no/such")),
    *(pegwise.PegFeedback(-1, 1 << 70), pegwise.PegFeedback("a", 1), pegwise.WordFeedback(3)),
    *(Pegs(1, 2), Words(["ab"]), Position(Pegs(2, 2)).after("11", "2b")),
]


@wraps(pegwise.Reviewer, updated=())
def reviewer_that_has_worked(**arguments):
    """Some of its arguments are not used until it has a game to grade."""
    reviewer = pegwise.Reviewer(**arguments)
    list(reviewer.review_all([{"secret": "12", "guesses": ["11", "12"]}]))
    return reviewer.summary


def public_calls():
    """Returns each public function, with arguments that work."""
    game = Pegs(2, 3)
    position, tree = Position(game), pegwise.build(game)
    pegwise.prove(game, "proof")
    tree.save("tree.json")
    reviewer = pegwise.Reviewer(game)

    def review_a_logged_game(secret, guesses):
        (result,) = reviewer.review_all([{"secret": secret, "guesses": guesses}])
        if isinstance(result, pegwise.PegwiseError):
            raise result

    return [
        (Pegs, 2, 3),
        (Words, ["ab", "ba"]),
        (pegwise.Custom, ["a", "b"], min),
        (pegwise.game, "2x3"),
        (Position, game),
        (pegwise.Match, game),
        (pegwise.Match(game, rows=199, secret="33").guess, "12"),
        (pegwise.assist, game),
        (pegwise.review, game, "12", ["11"]),
        (pegwise.simulate, game, 2),
        (pegwise.rank, game),
        (pegwise.build, game, "optimal"),
        (pegwise.build, game, lambda position: position.candidates()[0]),
        (pegwise.load, "tree.json"),
        (pegwise.prove, game, "out"),
        (pegwise.check_proof, "proof"),
        (pegwise.score_matrix, game),
        (pegwise.partition_counts, game),
        (game.score, "12", "21"),
        (GAMES[3].score, "sol", "sal"),
        (Position(GAMES[3]).after, "sol", "gbg"),
        (position.after, "12", "1b"),
        (position.best, "lookahead"),
        (position.rank,),
        (position.candidates,),
        (tree.play, "12"),
        (tree.save, "out.json"),
        (reviewer_that_has_worked, game),
        (reviewer.review, "12", ["11"]),
        (
            lambda games: list(islice(reviewer.review_all(games), 3)),
            [{"secret": "12", "guesses": ["11"]}],
        ),
        (review_a_logged_game, "12", ["11"]),
        (lambda guess: review_a_logged_game("12", [guess, "12"]), "11"),
    ]


def could_be_meant(name, value):
    """Any text could name a host, and what a user's own function raises is passed on."""
    if name in ("score", "strategy", "progress"):
        return callable(value)
    return name == "scheduler" and isinstance(value, str)


@pytest.mark.parametrize("values", [HOSTILE, [10**5000]], ids=["usual", "huge"])
def test_hostile_arguments(tmp_path, monkeypatch, values):
    monkeypatch.chdir(tmp_path)
    for function, *arguments in public_calls():
        signature = inspect.signature(function)
        usual = signature.bind(*arguments).arguments
        function(**usual)
        for name in signature.parameters:
            for value in values:
                if not could_be_meant(name, value):
                    with clean_failure():
                        function(**{**usual, name: value})


@pytest.mark.parametrize("game", [*GAMES, Pegs(4, 4), Pegs(7, 2), Pegs(1, 16)], ids=str)
def test_the_binding_takes_any_state(kernel, rng, game):
    weights = Weights(rules_of(game), [rng.randint(1, 99) for _ in game.secrets])
    engine = engine_for(rules_of(game), weights if len(game.secrets) % 2 else None)
    everything = list(engine.list_codes(secrets=False))

    def number():
        return rng.choice([0, 1, 2, 3, 4, 5, 9, 40, 199, 200, 255, NEVER, NEVER, -1, 1 << 40])

    def codes():
        chosen = sorted(rng.sample(everything, rng.randint(0, min(len(everything), 40))))
        strange = [chosen[::-1], chosen * 2, [*chosen, rng.getrandbits(rng.choice([9, 64]))]]
        return array("Q", rng.choice([*strange, *[chosen] * 20]))

    def state():
        secrets = codes()
        legal = [None, None, secrets, codes(), array("Q", sorted({*secrets, *codes()}))]
        return State(secrets, rng.choice(legal), rng.choice([0, 0, 1, number()]))

    def search():
        cap, width = rng.choice([None, 2, 3, 4, number()]), rng.choice([None, None, number()])
        cache, penalty = rng.choice([0, 100, 1 << 16]), rng.choice([0, 0, number()])
        settings = SearchSettings(cap, width, rng.random() < 0.3, cache, number(), penalty)
        return engine.new_search(settings)

    def piece():
        path = tuple(number() for _ in range(rng.choice([0, 0, 1, 2, 500])))
        return Piece(rng.choice(PIECES), path, number(), codes()[:3])

    def out():
        return memoryview(bytearray(rng.choice([0, 1, 64])))

    calls = [
        lambda: engine.split(number(), codes()),
        lambda: engine.still_legal(codes(), number(), number()),
        lambda: engine.score_matrix(codes(), codes(), out()),
        lambda: engine.partition_counts(codes(), codes(), out()),
        lambda: engine.greedy_costs(rng.choice(GREEDY_RULES), codes(), codes()),
        lambda: engine.greedy_guess(rng.choice(GREEDY_RULES), state(), keep_going),
        lambda: engine.greedy_tree(rng.choice(GREEDY_RULES), state(), keep_going),
        lambda: engine.sample([(c, number()) for c in codes()[:3]], number(), 0, keep_going),
        lambda: engine.enumerate([(c, 1) for c in codes()[:3]], (9, number(), 50), keep_going),
        lambda: search().solve(state(), number(), keep_going),
        lambda: search().has_tree(state(), keep_going),
        lambda: search().options(state(), number(), keep_going),
        lambda: dict(search().among(state(), codes(), number(), keep_going)),
        lambda: search().best_guess(state(), keep_going),
        lambda: search().best_tree(state(), keep_going),
        lambda: search().certify(state(), piece(), len, keep_going),
    ]
    answered = 0
    for call in rng.choices(calls, k=500):
        with clean_failure(ValueError, OverflowError, IndexError):
            call()
            answered += 1
    assert answered > 50


def test_the_binding_refuses_a_secret_that_a_table_lacks(kernel):
    rules = rules_of(Words(WORDS[2:], WORDS, feedback="count"))
    state = State(array("Q", rules.guesses), None, 0)
    with pytest.raises(ValueError, match="not a secret"):
        engine_for(rules).greedy_tree("knuth", state, keep_going)
