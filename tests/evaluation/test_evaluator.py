"""What holds for all that asks the evaluator."""

import gc
import pickle
import random
from contextlib import suppress
from importlib.resources import files
from itertools import product

import pytest

import pegwise
from pegwise import Match, Pegs, Position, Words
from pegwise.engine.interface import GREEDY_RULES
from pegwise.evaluation import climb

WORDLE = pegwise.game("wordle")
FAMILIAR = set((files("pegwise.games") / "english" / "familiar.txt").read_text().split())


@pytest.mark.parametrize("seed", range(6))
def test_searching_is_never_worse_than_a_greedy_rule(monkeypatch, seed):
    rng = random.Random(seed)
    words = rng.sample(["".join(word) for word in product("abcdef", repeat=4)], 150)
    game = Words(words, mode=("normal", "hard")[seed % 2])
    greedy = min(pegwise.build(game, rule).total for rule in GREEDY_RULES)
    assert pegwise.build(game, "lookahead", width=1).total <= greedy
    monkeypatch.setattr(climb, "WIDTHS", (1,))
    monkeypatch.setattr(climb, "MOVE_WORK", climb.MOVE_WORK / 300)
    assert pegwise.build(game).total <= greedy


@pytest.mark.parametrize("seed", range(2))
def test_every_kind_of_advice_suggests_familiar_words(seed):
    rng = random.Random(seed)
    secret, *guesses = rng.sample(WORDLE.secrets, 3)
    match, advised = Match(WORDLE, rows=6, secret=secret), []
    rows = [(guess, str(match.guess(guess))) for guess in guesses]
    weights = {word: rng.randint(1, 3) for word in WORDLE.secrets}
    for strategy in ("auto", "optimal", "lookahead", "knuth"):
        advised += match.position.rank(8, strategy)
        advised += pegwise.assist(WORDLE, rows, strategy=strategy).suggestions
    advised += pegwise.assist(WORDLE, rows, weights=weights).suggestions
    advised += match.hint(8).suggestions
    assert {each.guess for each in advised} <= FAMILIAR


@pytest.mark.slow
def test_reviews_suggest_familiar_words():
    match = Match(WORDLE, rows=6, secret="watch")
    for guess in (guesses := ["queue", "catch", "batch", "hatch", "watch"]):
        match.guess(guess)
    for moves in (match.review(), pegwise.review(WORDLE, "watch", guesses)):
        assert {move.best for move in moves} - set(guesses)
        assert {move.best for move in moves} <= FAMILIAR


def test_no_filler_is_offered_when_one_word_is_left():
    rows = [(guess, WORDLE.score(guess, "world")) for guess in ("crane", "would", "whirl")]
    assert [each.guess for each in pegwise.assist(WORDLE, rows).suggestions] == ["world"]


def test_a_game_with_no_graded_move_has_no_regret():
    reviewer = pegwise.Reviewer(Pegs(4, 6))
    graded = reviewer.review("1234", ["what?"] * 10)
    assert (graded.regret, graded.luck, reviewer.summary.regret_per_game) == (None, None, None)
    assert repr(graded) == "<Review: not won after 0, 10 not played>"
    regret = reviewer.review("1234", ["1111"]).regret
    assert reviewer.summary.regret_per_game == regret > 0


@pytest.mark.parametrize("options", [{}, {"weights": {"123": 5, "111": 1}, "exclude": ["444"]}])
@pytest.mark.filterwarnings("ignore:.*have no weight")
def test_a_reviewer_can_be_pickled(options):
    reviewer = pegwise.Reviewer(Pegs(3, 4), **options)
    graded = reviewer.review("123", ["112", "123"])
    copy = pickle.loads(pickle.dumps(reviewer))
    assert copy.summary == reviewer.summary
    assert copy.review("123", ["112", "123"]) == graded
    assert (copy.summary.games, reviewer.summary.games) == (2, 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pegwise.build(Pegs(2, 3), "optimal"),
        lambda: pegwise.build(Pegs(3, 4), "optimal", objective="worst"),
        lambda: pegwise.build(Pegs(3, 4), "lookahead", threads=2),
        lambda: pegwise.build(Pegs(3, 4)),
        lambda: pegwise.rank(Pegs(3, 4)),
        lambda: pegwise.review(Pegs(3, 4), "123", ["111", "123"]),
        lambda: pegwise.assist(Pegs(3, 4), max_guesses=3, strategy="auto"),
        lambda: pegwise.simulate(Pegs(3, 4), 4, strategy="optimal"),
        lambda: Position(Pegs(3, 4)).rank(2, "optimal"),
        lambda: Position(Pegs(3, 4)).best(max_guesses=2),
        lambda: pegwise.build(Pegs(3, 4), "lookahead", max_guesses=2),
    ],
)
def test_a_finished_search_frees_its_cache_without_the_collector(call):
    def searches():
        return sum(type(thing).__name__ == "NativeSearch" for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = searches()
        with suppress(pegwise.NoStrategyError):
            call()
        assert searches() == before
    finally:
        gc.enable()
