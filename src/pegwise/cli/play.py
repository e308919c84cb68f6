"""`pegwise play`."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from ..errors import PegwiseError
from ..games import catalog
from ..games.game import rules_of
from ..play.match import DEFAULT_ROWS, Match
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import amount, legend, paint, percent, review_lines
from .display import print_json
from .options import besides_game, game_options, json_option, prior_options
from .sections import Sectioned


@click.command(
    "play", cls=Sectioned, epilog="Example: pegwise play --game wordle --rows 6 --seed 7"
)
@game_options
@click.option(
    "--rows", metavar="N", type=int, default=DEFAULT_ROWS, show_default=True, help="Your guesses."
)
@click.option("--seed", metavar="K", type=int, help="The same seed always hides the same secret.")
@prior_options
@json_option
def command(rows: int, seed: int | None, as_json: bool, **flags: Any) -> int:
    """Break a code that the computer hides.

    It reads a guess a line, from a terminal or a pipe. With --json the game goes to stderr.
    """
    match = Match(catalog.from_flags(flags), rows=rows, seed=seed, **besides_game(flags))
    rules = rules_of(match.position.game)
    say = partial(click.echo, err=as_json)
    colored = (sys.stderr if as_json else sys.stdout).isatty()
    say(f"Break the code: {rules}, in {rows} rows. Type a guess, ? for a hint, or ! to give up.")
    if rules.legend():
        say(legend(rules, colored=colored))
    say(rules.feedback_help)

    finished = _converse(match, say, colored)
    assert match.secret is not None
    played = len(match.position.history)
    if match.status == "won":
        say(f"\nYou won in {played} guess{'es' * (played > 1)}.\n")
    else:
        say(f"\nThe secret was {paint(rules, match.secret, None, colored=colored)}\n")
    moves = match.review()
    if as_json:
        print_json(shapes.match(match, moves))
    elif moves:
        print(*review_lines(rules, moves), sep="\n")
    return 0 if finished else 1


def _converse(match: Match, say: Callable[[str], None], colored: bool) -> bool:
    """Play until the game is over. Return False if a pipe ended before that."""
    game, replies = match.position.game, Replies(sys.stdin)
    rules = rules_of(game)
    while match.status == "playing":
        number = len(match.position.history) + 1
        try:
            line = replies.read(prompt=f"guess {number} of {match.rows}> ")
        except InputEndedError:
            match.give_up()
            return replies.interactive
        word = None if line in game.guesses else line.lower()
        try:
            if word in ("?", "hint"):
                say(_hint(match, colored))
            elif word in ("!", "quit", "give up"):
                match.give_up()
            else:
                match.guess(line)
                say(f"{number:>3}  {paint(rules, *match.position.history[-1], colored=colored)}")
        except PegwiseError as error:
            print(error, file=sys.stderr)
    return True


def _hint(match: Match, colored: bool) -> str:
    position = match.position
    (best,) = position.rank(top=1)
    guess = paint(rules_of(position.game), best.guess, None, colored=colored)
    proven = "proven best" if best.proven else "not proven best"
    left = amount(position.count, position.exact)
    is_risky = best.win_chance is not None and best.win_chance < 1
    risk = f" Chance to win in time: {percent(best.win_chance)}." if is_risky else ""
    return f"Hint: {guess} ({proven}). Secrets left: {left}.{risk}"
