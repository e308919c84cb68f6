"""`auto` keeps to its budget of work, to a cap, and to the memory that it is given."""

import json
import random
import subprocess
import sys
from string import ascii_lowercase

import pytest

import pegwise
from pegwise import Pegs, Position, Words
from pegwise.api.position import situation_of
from pegwise.engine.budget import SECOND, Budget
from pegwise.engine.interface import GREEDY_RULES, keep_going
from pegwise.evaluation import climb
from pegwise.evaluation.aim import Aim
from pegwise.evaluation.evaluator import Evaluator
from pegwise.positions.boards import Boards

ILLS = Words([f"{letter}ills" for letter in ascii_lowercase])
WORDLE = pegwise.game("wordle")
HARD = pegwise.game("wordle", mode="hard")


def long_words():
    rng = random.Random(0)
    return Position(Words({"".join(rng.choices("abcdefghijkl", k=10)) for _ in range(30_000)}))


def counted(position):
    """Returns auto's choice, and the seconds of work that it counted."""
    situation, meter = situation_of(position), Budget(1e18, 1 << 40, keep_going)
    evaluator = Evaluator(situation.rules, Aim(None, is_demand=True), 1 << 28, meter)
    return evaluator.best(Boards([situation])), meter.spent / SECOND


@pytest.mark.parametrize(
    "position",
    [
        lambda: Position(ILLS),
        lambda: Position(HARD).after("house", "bbbby"),
        lambda: Position(pegwise.game("10x4")),
        lambda: Position(Pegs(9, 9, repeats="none")),
        lambda: Position(Pegs(2, 16, repeats="guesses", mode="strict")),
        lambda: Position(Pegs(4, 8, feedback="black")),
        long_words,
    ],
)
@pytest.mark.sampled
def test_a_hard_position_gets_a_guess_within_the_budget(position):
    choice, work = counted(position())
    assert choice.method.name != "exact"
    assert 0 < work < 1.2


def test_the_same_position_takes_the_same_work():
    position = Position(Pegs(5, 6)).after("11223", "1b1w")
    assert counted(position) == counted(position)


def test_only_a_finished_search_is_called_proven(monkeypatch):
    position = Position(Pegs(4, 7)).after("1123", "1b1w")
    (best,) = position.rank(1)
    assert best.proven
    optimum = pegwise.build(position, "optimal").total
    assert pegwise.build(position, "optimal", opener=best.guess).total == optimum
    monkeypatch.setattr(climb, "MOVE_WORK", SECOND / 2000)
    assert not position.rank(1)[0].proven


@pytest.mark.slow
def test_it_beats_every_greedy_rule():
    assert pegwise.build(WORDLE).total < min(pegwise.build(WORDLE, r).total for r in GREEDY_RULES)


@pytest.mark.parametrize(("game", "cap"), [(HARD, 6), (WORDLE, 5), (Pegs(4, 8), 6)], ids=str)
@pytest.mark.slow
def test_it_keeps_a_cap(game, cap):
    assert pegwise.build(game, max_guesses=cap).worst == cap


@pytest.mark.parametrize(
    ("game", "cap"), [(Pegs(4, 7), 6), (Pegs(3, 7, mode="strict"), 7)], ids=str
)
def test_it_keeps_a_cap_with_no_budget_for_the_move(monkeypatch, game, cap):
    monkeypatch.setattr(climb, "MOVE_WORK", 1)
    monkeypatch.setattr(climb, "GREEDY_WORK", 1)
    assert pegwise.build(game, max_guesses=cap).worst == cap


def test_giving_up_is_not_called_impossible(monkeypatch):
    with pytest.raises(pegwise.NoStrategyError, match=r"^no strategy finds every secret within 5"):
        Position(Pegs(4, 7)).best(max_guesses=5)
    monkeypatch.setattr(climb, "MOVE_WORK", 1)
    monkeypatch.setattr(climb, "GREEDY_WORK", 1)
    monkeypatch.setattr(climb, "LONG_WORK", 1)
    with pytest.raises(pegwise.NoStrategyError, match=r"gave up .* may be one; try --strategy"):
        Position(Pegs(4, 7)).best(max_guesses=6)


# A small parent, as a child's peak starts from its parent's.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak as Linux gives it")
@pytest.mark.parametrize(
    ("arguments", "megabytes"),
    [
        ("tree --game 4x9", 30),
        ("tree --game 5x8 --strategy knuth", 30),
        ("tree --game 5x7 --strategy lookahead --width 1", 64),
        ("simulate --game 5x8 --games 2", 48),
    ],
)
@pytest.mark.slow
def test_many_threads_keep_within_the_memory(arguments, megabytes):
    command = ["pegwise", *arguments.split(), "--json", "--threads=32", f"--memory={megabytes}M"]
    printed = subprocess.check_output([sys.executable, "-S", "-c", PEAK, *command], text=True)
    result, kilobytes = printed.splitlines()
    assert json.loads(result)["total"]
    assert int(kilobytes) <= megabytes << 10


@pytest.mark.slow
def test_the_number_of_threads_changes_no_guess():
    one, many = (pegwise.build(Pegs(4, 7), threads=n, memory="200M") for n in (1, 32))
    assert one == many


@pytest.mark.parametrize(
    ("game", "options", "ending"),
    [
        ("1x8", [], "PASSED all 8 games"),
        ("1x8", ["--max-guesses=6"], "no win within 6; --max-guesses"),
    ],
)
def test_the_judge_has_a_cap_only_where_the_game_has_one(run, game, options, ending):
    done = run("pegwise", "judge", "--game", game, *options, "--", "pegwise-solver", "--game", game)
    assert ending in done.stdout


@pytest.mark.parametrize(("game", "guess"), [("4x6", "1 1 1 1"), ("wordle", "about")])
def test_six_guesses_are_the_rule_of_the_classic_game_and_of_wordle(run, game, guess):
    stubborn = [sys.executable, "-c", f"while True: print({guess!r}, flush=True); input()"]
    done = run("pegwise", "judge", "--game", game, "--sample=1", "--", *stubborn)
    assert "no win within 6" in done.stdout
