"""`pegwise play`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from ..boards.front import Match
from ..boards.match import BoardsMatch
from ..errors import PegwiseError
from ..games import catalog
from ..games.dictionary import for_players
from ..games.game import Game, rules_of
from ..games.rules import Feedback, Rules
from ..play.match import DEFAULT_ROWS
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import amount, legend, paint, percent, review_lines, row_lines
from .boards import verdict
from .display import print_json
from .options import besides_game, boards_game_options, json_option, prior_options
from .sections import Sectioned


@click.command(
    "play", cls=Sectioned, epilog="Example: pegwise play --game wordle --rows 6 --seed 7"
)
@boards_game_options
@click.option(
    "--rows",
    metavar="N",
    type=int,
    help=f"Your guesses. Default: {DEFAULT_ROWS}; with --boards, 5 more than those for words.",
)
@click.option("--seed", metavar="K", type=int, help="The same seed always hides the same secret.")
@prior_options
@json_option
def command(rows: int | None, seed: int | None, as_json: bool, **flags: Any) -> int:
    """Break a code that the computer hides.

    It reads a guess a line, from a terminal or a pipe. With --json the game goes to stderr.
    """
    rules = rules_of(game := for_players(catalog.from_flags(flags)))
    match: Match | BoardsMatch = Match(game, rows=rows, seed=seed, **besides_game(flags))
    say = partial(click.echo, err=as_json)
    colored = (sys.stderr if as_json else sys.stdout).isatty()
    what = f"{flags['boards']} codes" if isinstance(match, BoardsMatch) else "the code"
    limit = f"{match.rows} row{'s' * (match.rows > 1)}"
    say(f"Break {what}: {rules}, in {limit}. Type a guess, ? for a hint, or ! to give up.")
    if rules.legend():
        say(legend(rules, colored=colored))
    say(rules.feedback_help)

    finished = _converse(match, game, say, colored)
    secrets = match.secrets if isinstance(match, BoardsMatch) else [match.secret or ""]
    played = max(map(len, _histories(match)))
    if match.status == "won":
        say(f"\nYou won in {played} guess{'es' * (played > 1)}.\n")
    else:
        shown = ", ".join(paint(rules, secret, None, colored=colored) for secret in secrets or ())
        say(f"\nThe secret{'s were' if isinstance(match, BoardsMatch) else ' was'} {shown}\n")
    if isinstance(match, BoardsMatch):
        if as_json:
            print_json(shapes.boards_match(match))
    elif as_json:
        print_json(shapes.match(match, match.review()))
    elif moves := match.review():
        print(*review_lines(rules, moves), sep="\n")
    return 0 if finished else 1


def _histories(match: Match | BoardsMatch) -> list[tuple[tuple[str, Feedback], ...]]:
    return match.histories if isinstance(match, BoardsMatch) else [match.position.history]


def _converse(
    match: Match | BoardsMatch, game: Game, say: Callable[[str], None], colored: bool
) -> bool:
    """Play until the game is over. Return False if a pipe ended before that."""
    rules, replies = rules_of(game), Replies(sys.stdin)
    while match.status == "playing":
        number = max(map(len, _histories(match))) + 1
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
                say("\n".join(_last_row(rules, _histories(match), number, colored)))
        except PegwiseError as error:
            print(error, file=sys.stderr)
    return True


def _last_row(
    rules: Rules, histories: list[tuple[tuple[str, Feedback], ...]], number: int, colored: bool
) -> Iterator[str]:
    """Yield a line for each board that was open. Items get their whole table."""
    for board, rows in enumerate(histories, 1):
        label = f"  board {board:<2}" if histories[1:] else ""
        if len(rows) == number and rules.headings:
            yield from filter(None, [label.strip(), *row_lines(rules, rows, colored=colored)])
        elif len(rows) == number:
            yield f"{number:>3}{label}  {paint(rules, *rows[-1], colored=colored)}"


def _hint(match: Match | BoardsMatch, colored: bool) -> str:
    if isinstance(match, BoardsMatch):
        return verdict(match.hint().suggestions[0])
    position = match.position
    (best,) = position.rank(top=1)
    guess = paint(rules_of(position.game), best.guess, None, colored=colored)
    proven = "proven best" if best.proven else "not proven best"
    left = amount(position.count, position.exact)
    is_risky = best.win_chance is not None and best.win_chance < 1
    risk = f" Chance to win in time: {percent(best.win_chance)}." if is_risky else ""
    return f"Hint: {guess} ({proven}). Secrets left: {left}.{risk}"
