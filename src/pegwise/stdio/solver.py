"""`pegwise-solver`: breaks a code over stdin and stdout.

A judge starts this once a game, so it imports as little as it can: no Click, Rich or NumPy, and not
even argparse unless there are arguments.
"""

import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

from .. import __version__
from ..engine import backend
from ..errors import OptionError, PegwiseWarning
from ..evaluation.aim import Aim
from ..exits import run
from ..games import catalog
from ..games.game import rules_of, setup_of
from ..positions.belief import Belief
from ..positions.boards import Boards
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import DEFAULT_WIDTH, make_plan
from ..strategies.base import Strategy, require_within
from ..strategies.catalog import STRATEGIES, strategy_named
from .notice import slow_notice
from .person import Person

Player: TypeAlias = Callable[[Boards], int]

OPTIONS: dict[str, tuple[str, type, str]] = {
    **catalog.OPTIONS,
    "boards": ("N", int, "Hide this many secrets, as in Quordle. Each guess goes to all of them."),
    "codemaker": ("WHO", str, "fixed (default), or adversary, who keeps the most secrets it can."),
    "strategy": ("NAME", str, f"How to choose guesses: {', '.join(STRATEGIES)}. Default: auto."),
    "opener": ("CODE", list, "Fix the first guess. Give it again to fix the second, and so on."),
    "weights": ("FILE", str, "How likely each secret is: a code and a number a line, or JSON."),
    "exclude": ("FILE", str, "Secrets that are ruled out, such as past answers."),
    "max_guesses": ("N", int, "Win within this many guesses, or exit 1 if the strategy cannot."),
    "width": (
        "K",
        int,
        f"For lookahead: the guesses to try in a position. Default: {DEFAULT_WIDTH}.",
    ),
    "seed": ("K", int, "For --strategy random: which secrets it draws. Default: 0."),
    "tree": ("FILE", str, "Play a saved strategy, which also sets the game."),
    "threads": ("N", int, "Default: the cores that this process may use."),
    "memory": ("SIZE", str, "The most memory to use. Default: 2G, or half of a small machine's."),
}
"""Each flag's value, type and help. `pegwise solve` takes the same."""

SECTIONS = {
    "Variants of the game": (
        "repeats",
        "symbols",
        "mode",
        "feedback",
        "length",
        "boards",
        "codemaker",
    ),
    "Your own game": ("answers", "guesses", "alphabet", "same", "ignore_accents", "table"),
    "A table of items": ("items", "column"),
    "What is known of the secret": ("weights", "exclude"),
    "Resources": ("threads", "memory", "checkpoint", "scheduler"),
}
"""The headings under which every command's help lists its less common options."""

SUMMARY = """Break a code over stdin and stdout.

It prints a guess such as "1 1 2 3" and reads the reply "WHITE RED": white first, then red (right
color, right place). It exits 0 after the winning reply, which is "0 4" with four pegs.
In a word game it prints a word and reads a mask such as "bbygg", until one is all green.
In any other game it reads the feedback as `pegwise score` writes it."""


def main() -> NoReturn:
    """Run the program."""
    run("pegwise-solver", lambda: solve(_parse(sys.argv[1:])))


def solve(flags: dict[str, Any]) -> int:
    """Play one game, with the values of `OPTIONS`."""
    boards, choose, rows = _planned_play(flags) if flags["tree"] is None else _saved_play(flags)
    person, is_widened = Person(boards), False
    while boards.open:
        if not is_widened and (is_widened := boards.widest.is_widened):
            choose = _wider_play(boards, flags["max_guesses"] or rows, flags)
        with slow_notice():
            guess = choose(boards)
        boards = person.answer(boards, guess)
    return 0


def _planned_play(flags: dict[str, Any]) -> tuple[Boards, Player, int | None]:
    """Return the start, who plays, and the rows that a real game has."""
    rules = rules_of(game := catalog.from_flags(flags))
    setup = setup_of(game, flags["boards"], flags["codemaker"])
    board = start_of(rules, flags["weights"], flags["exclude"]).doubting(rules)
    start = Boards.starting(board, setup)
    options = {name: flags[name] for name in ("max_guesses", "width", "threads", "memory", "seed")}
    name = "auto" if flags["strategy"] is None else flags["strategy"]
    strategy = strategy_named(name, start, make_plan(**options), rows=setup.aimed_rows(rules))
    return (
        start,
        _playing(strategy, board.checked_openers(flags["opener"])),
        setup.usual_rows(rules),
    )


def _wider_play(boards: Boards, rows: int | None, flags: dict[str, Any]) -> Player:
    """Play on where no listed answer fits. A cap can then be aimed at, but not promised."""
    message = "no listed answer fits, so auto plays on with every allowed guess as an answer"
    warnings.warn(message, PegwiseWarning, stacklevel=2)
    plan, aim = make_plan(memory=flags["memory"]), Aim.of_advice(boards.widest, rows)
    openers = tuple(map(boards.rules.encode_guess, flags["opener"] or ()))
    return _playing(strategy_named("auto", boards, plan, aim), openers)


def _playing(strategy: Strategy, openers: tuple[int, ...]) -> Player:
    def choose(boards: Boards) -> int:
        due = openers[len(boards.rows) :]
        is_legal = not any(boards.rules.objection(row, due[0]) for row in boards.rows if due)
        return strategy.choose(boards, due if is_legal else ()).guess

    return choose


def _saved_play(flags: dict[str, Any]) -> tuple[Boards, Player, int | None]:
    from ..trees.files import load_for_flags

    if flags["boards"] not in (None, 1):
        raise OptionError("--tree is for one board, and not for --boards")
    for name in ("strategy", "opener", "width", "seed", "weights", "exclude", "codemaker"):
        if flags[name] is not None:
            raise OptionError(f"--tree already fixes every guess, so leave out --{name}")
    tree = load_for_flags(flags["tree"], flags)
    require_within(tree.worst, make_plan(max_guesses=flags["max_guesses"]).max_guesses, "the tree")
    rules = rules_of(tree.game)
    rows = tuple((rules.encode_guess(g), rules.encode_feedback(f)) for g, f in tree.history)

    def choose(boards: Boards) -> int:
        if tree.excluded and not boards[0].belief.excluded:  # The tree does not know this secret.
            return strategy_named("auto", boards, make_plan()).choose(boards).guess
        node = tree.root
        for _, feedback in boards.rows[len(rows) :]:
            node = node.next[str(rules.feedbacks[feedback])]
        return rules.encode_guess(node.guess)

    belief = Belief(excluded=frozenset(map(rules.encode_guess, tree.excluded)))
    return Boards([Situation(rules, rows, belief=belief).doubting(rules)]), choose, rules.row_limit


def section_of(option: str) -> str | None:
    """Return the heading of an option, or None for a common one."""
    return next((title for title, options in SECTIONS.items() if option in options), None)


def _parse(arguments: list[str]) -> dict[str, Any]:
    if not arguments:
        return dict.fromkeys(OPTIONS)
    import argparse

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise OptionError(f"{' '.join(message.split())}; see pegwise-solver --help")

    parser = Parser(
        prog="pegwise-solver",
        usage="%(prog)s [OPTIONS]",
        description=SUMMARY,
        epilog="Example: pegwise-solver --game 5x8 --strategy knuth",
        allow_abbrev=False,
    )
    sections = {None: parser} | {title: parser.add_argument_group(title) for title in SECTIONS}
    for name, (value, kind, text) in OPTIONS.items():
        takes: Any = {"action": "store_true"} if kind is bool else {"metavar": value, "type": kind}
        takes = {"metavar": value, "action": "append"} if kind is list else takes
        flag = f"--{name.replace('_', '-')}"
        sections[section_of(name)].add_argument(flag, default=None, help=text, **takes)
    version = f"pegwise {__version__} (backend: {backend()})"
    parser.add_argument("--version", action="version", version=version)
    return vars(parser.parse_args(arguments))
