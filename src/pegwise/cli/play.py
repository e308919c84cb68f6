"""`pegwise play`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from ..errors import PegwiseError, n_guesses
from ..games import catalog
from ..games.dictionary import for_players
from ..games.game import rules_of, setup_of
from ..games.setup import MATCH_ROWS
from ..play.match import Match
from ..stdio.notice import slow_notice
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import amount, legend, paint, review_lines, risk, row_lines
from .display import print_json
from .options import besides_game, boards_game_options, json_option, prior_options
from .sections import Sectioned

LISTED_GUESSES = 40


@click.command("play", cls=Sectioned, epilog="Example: pegwise play --game wordle --seed 7")
@boards_game_options
@click.option(
    "--rows",
    metavar="N",
    type=int,
    help=f"Your guesses. Default: the game's own, such as Wordle's 6, and else {MATCH_ROWS}; and"
    " one more for each further board.",
)
@click.option("--seed", metavar="K", type=int, help="The same seed always hides the same secret.")
@prior_options
@json_option
def command(rows: int | None, seed: int | None, as_json: bool, **flags: Any) -> int:
    """Break a code that the computer hides.

    It reads a guess a line, from a terminal or a pipe. With --json the game goes to stderr.
    """
    rules = rules_of(game := for_players(catalog.from_flags(flags)))
    match = Match(game, rows=rows, seed=seed, **besides_game(flags))
    say = partial(click.echo, err=as_json)
    colored = (sys.stderr if as_json else sys.stdout).isatty()
    what = f"{len(match.histories)} codes" if match.histories[1:] else "the code"
    limit = f"{match.rows} row{'s' * (match.rows > 1)}"
    say(f"Break {what}: {rules}, in {limit}. Type a guess, ? for a hint, or ! to give up.")
    if rules.legend():
        say(legend(rules, colored=colored))
    say(rules.feedback_help)
    if setup_of(game, flags["boards"], flags["codemaker"]).is_adversarial:
        say("The adversary has chosen no secret. After each guess it keeps as many as it can.")
    if rules.guesses.size <= LISTED_GUESSES and not rules.legend():
        say(f"The guesses: {', '.join(game.guesses)}")

    finished = _converse(match, say, colored)
    if match.status == "won":
        played = max(map(len, match.histories))
        say(f"\nYou won in {n_guesses(played)}.\n")
    else:
        shown = [paint(rules, secret, None, colored=colored) for secret in match.secrets or ()]
        say(f"\nThe secret{'s were' if shown[1:] else ' was'} {', '.join(shown)}\n")
    with slow_notice():
        graded = match.review()
    if as_json:
        print_json(shapes.match(match, graded))
    elif graded:
        print(*review_lines(rules, graded), sep="\n")
    return 0 if finished else 1


def _converse(match: Match, say: Callable[[str], None], colored: bool) -> bool:
    """Play until the game is over. Return False if a pipe ended before that."""
    replies = Replies(sys.stdin)
    while match.status == "playing":
        number = max(map(len, match.histories)) + 1
        try:
            line = replies.read(prompt=f"guess {number} of {match.rows}> ")
        except InputEndedError:
            match.give_up()
            return replies.interactive
        word = None if line in match.game.guesses else line.lower()
        try:
            if word in ("?", "hint"):
                say(_hint(match, colored))
            elif word in ("!", "quit", "give up"):
                match.give_up()
            else:
                match.guess(line)
                say("\n".join(_last_row(match, number, colored)))
        except PegwiseError as error:
            print(error, file=sys.stderr)
    return True


def _last_row(match: Match, number: int, colored: bool) -> Iterator[str]:
    """Yield a line for each board that was open. Items get their whole table."""
    rules, histories = rules_of(match.game), match.histories
    for board, rows in enumerate(histories, 1):
        label = f"  board {board:<2}" if histories[1:] else ""
        if len(rows) == number and rules.headings:
            yield from filter(None, [label.strip(), *row_lines(rules, rows, colored=colored)])
        elif len(rows) == number:
            yield f"{number:>3}{label}  {paint(rules, *rows[-1], colored=colored)}"


def _hint(match: Match, colored: bool) -> str:
    with slow_notice():
        advice = match.hint()
    (best,), left = advice.suggestions, amount(advice.remaining, advice.exact)
    guess = paint(rules_of(match.game), best.guess, None, colored=colored)
    proven = "proven best" if best.proven else "not proven best"
    return f"Hint: {guess} ({proven}). Secrets left: {left}.{risk(best)}"
