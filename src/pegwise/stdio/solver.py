"""`pegwise-solver`: breaks a code over stdin and stdout.

A judge starts this once a game, so it imports as little as it can: no Click, Rich or NumPy, and not
even argparse unless there are arguments.
"""

import sys
from collections.abc import Callable
from typing import Any, NoReturn

from .. import __version__
from ..engine import backend
from ..errors import (
    ContradictionError,
    ImpossibleFeedbackError,
    OptionError,
    PegwiseError,
    UnreadableError,
    quoted,
)
from ..exits import run
from ..games import catalog
from ..games.game import rules_of
from ..games.rules import Rules
from ..positions.prior import Prior
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import DEFAULT_WIDTH, make_plan
from ..strategies.base import require_within
from ..strategies.catalog import STRATEGIES, strategy_named
from .notice import SlowNotice
from .replies import InputEndedError, Replies

OPTIONS: dict[str, tuple[str, type, str]] = {
    **catalog.OPTIONS,
    "boards": ("N", int, "Hide this many secrets, as in Quordle. Each guess goes to all of them."),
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
    "Variants of the game": ("repeats", "symbols", "mode", "feedback", "length", "boards"),
    "Your own game": ("answers", "guesses", "alphabet", "same", "ignore_accents", "items", "table"),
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
    if flags["boards"] not in (None, 1):
        from .boards import solve_boards

        return solve_boards(flags)
    start, choose = _planned_play(flags) if flags["tree"] is None else _saved_play(flags)
    rules, here = start.rules, start
    replies = Replies(sys.stdin)
    played: list[tuple[int, str]] = []
    while not here.solved:
        guess = choose(here)
        print(rules.guess_line(guess), flush=True)
        try:
            row = guess, _read_reply(rules, replies, guess, played)
            try:
                here = here.after(row)
            except ContradictionError:
                if not here.rules.has_word_lists:
                    raise
                from .widening import play_wider

                here, choose = play_wider(here, row, flags)
        except (
            UnreadableError,
            ImpossibleFeedbackError,
            ContradictionError,
            InputEndedError,
        ) as error:
            problem, hint = str(error), _order_hint(start, played, error)
            if isinstance(error, ContradictionError):  # In the protocol's notation, as is the hint.
                earlier = " together with those before it" * bool(here.rows)
                problem = f"no secret fits the reply {quoted(played[-1][1])}{earlier}"
            raise type(error)(f"line {replies.line}: {problem}{hint}") from None
    return 0


def _read_reply(rules: Rules, replies: Replies, guess: int, played: list[tuple[int, str]]) -> int:
    while True:
        text = replies.read(prompt=f"reply ({rules.reply_line(rules.win)} wins): ")
        played.append((guess, text))
        try:
            return rules.encode_reply(text)
        except (UnreadableError, ImpossibleFeedbackError) as error:
            if not replies.interactive:
                raise
            played.pop()
            print(f"line {replies.line}: {error}", file=sys.stderr)


def _order_hint(start: Situation, played: list[tuple[int, str]], error: PegwiseError) -> str:
    """Point out the commonest mistake, if it explains the error."""
    rules = start.rules
    replies = [reply for _, text in played if (reply := rules.reversed_reply(text)) is not None]
    if not replies:
        return ""
    # The guesses were chosen for the replies as they were read, so they need not be legal.
    here = Situation(rules_of(catalog.from_json(rules.to_json() | {"mode": "normal"})), start.rows)
    try:
        for (guess, _), reply in zip(played, replies, strict=True):
            here = here.after((guess, rules.encode_reply(reply)))
    except PegwiseError:
        return ""
    if here.solved or isinstance(error, ImpossibleFeedbackError | ContradictionError):
        return "; read as red first, the replies would fit, but white comes first"
    return ""


def _planned_play(flags: dict[str, Any]) -> tuple[Situation, Callable[[Situation], int]]:
    start = start_of(rules_of(catalog.from_flags(flags)), flags["weights"], flags["exclude"])
    options = {name: flags[name] for name in ("max_guesses", "width", "threads", "memory", "seed")}
    notice = SlowNotice()
    plan = make_plan(**options, progress=notice.show if notice.is_seen else None)
    name = "auto" if flags["strategy"] is None else flags["strategy"]
    strategy = strategy_named(name, start, plan)
    openers = start.checked_openers(flags["opener"])

    def choose(here: Situation) -> int:
        with notice:
            return strategy.choose(here, openers[len(here.rows) :]).guess

    return start, choose


def _saved_play(flags: dict[str, Any]) -> tuple[Situation, Callable[[Situation], int]]:
    from ..trees.files import load_for_flags

    for name in ("strategy", "opener", "width", "seed", "weights", "exclude"):
        if flags[name] not in (None, ()):
            raise OptionError(f"--tree already fixes every guess, so leave out --{name}")
    tree = load_for_flags(flags["tree"], flags)
    require_within(tree.worst, make_plan(max_guesses=flags["max_guesses"]).max_guesses, "the tree")
    rules = rules_of(tree.game)
    rows = tuple((rules.encode_guess(g), rules.encode_feedback(f)) for g, f in tree.history)

    def choose(here: Situation) -> int:
        if tree.excluded and not here.prior.excluded:  # The tree does not know this secret.
            return strategy_named("auto", here, make_plan()).choose(here).guess
        node = tree.root
        for _, feedback in here.rows[len(rows) :]:
            node = node.next[str(rules.feedbacks[feedback])]
        return rules.encode_guess(node.guess)

    return Situation(
        rules, rows, prior=Prior(excluded=frozenset(map(rules.encode_guess, tree.excluded)))
    ), choose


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
