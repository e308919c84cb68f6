"""`pegwise review`."""

import json
import sys
from typing import Any

import click

from ..errors import OptionError, UnreadableError
from ..files import lines_as_they_come
from ..games import catalog
from ..games.game import rules_of
from ..play.reviewer import Reviewer, Summary, review
from . import shapes
from .board import review_lines
from .display import print_json, progress_bar
from .options import besides_game, game_options, json_option, prior_options, rows_option, shared
from .sections import Sectioned

MAX_LINE = 1 << 24


@click.command(
    "review", cls=Sectioned, epilog="Example: pegwise review --secret 3632 1122 1344 3526 3632"
)
@click.argument("played", nargs=-1, metavar="[GUESS]...")
@click.option("--secret", metavar="CODE", help="The secret of the game.")
@click.option(
    "--games",
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    help='Grade a log instead, or stdin for -. Each line is {"secret": ..., "guesses": [...]}.',
)
@game_options
@rows_option
@prior_options
@shared("threads", "memory")
@json_option
def command(
    played: tuple[str, ...], secret: str | None, games: str | None, as_json: bool, **flags: Any
) -> None:
    """Grade a game move by move, with luck apart from skill.

    With --games it prints a line of JSON for each game, and a summary on stderr. Only then
    does it take --threads.
    """
    game, options = catalog.from_flags(flags), besides_game(flags)
    if games is not None:
        if played or secret is not None:
            raise OptionError(
                "--games takes the secrets and the guesses from its file; give no others"
            )
        summary = _review_log(Reviewer(game, **options), games)
        print(
            json.dumps(shapes.summary(summary)) if as_json else _summary_text(summary),
            file=sys.stderr,
        )
        return
    if secret is None or not played:
        raise OptionError("give --secret and the guesses, or --games; see pegwise review --help")
    if options.pop("threads") is not None:
        raise OptionError("--threads is for --games; one game is graded on one thread")
    graded = review(game, secret, played, **options)
    if as_json:
        print_json(shapes.review(graded))
    else:
        print(*review_lines(rules_of(game), graded), sep="\n")


def _review_log(reviewer: Reviewer, path: str) -> Summary:
    with progress_bar("reviewing", shown=not sys.stdout.isatty()) as update:
        for lines in lines_as_they_come(path, MAX_LINE):
            results = reviewer.review_all(_parsed(text) for _, text in lines)
            for (number, _), result in zip(lines, results, strict=True):
                print_json(shapes.logged_game(number, result))
                sys.stdout.flush()
                update(number, None, "")
    return reviewer.summary


def _parsed(line: str | None) -> object:
    """Return a line's value, or its error."""
    if line is None:
        return UnreadableError(f"it is longer than {MAX_LINE:,} characters")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        return UnreadableError(
            f"not JSON: {error.msg} at column {error.colno}; a log has one whole game on each line"
        )
    except (ValueError, RecursionError):
        return UnreadableError("it has a number too long, or lists too deep, to read")


def _summary_text(summary: Summary) -> str:
    mark = "" if summary.exact_share in (1, None) else "~"

    def shown(value: float | None, form: str, mark: str = "") -> str:
        return "none" if value is None else f"{mark}{value:{form}}"

    facts = {
        "games": f"{summary.games:,}, and {summary.bad_games:,} that could not be graded",
        "moves": f"{summary.moves:,}, and {summary.bad_moves:,} that could not be played",
        "won": shown(summary.win_rate, ".1%"),
        "regret a move": shown(summary.regret_per_move, ".4f", mark),
        "regret a game": shown(summary.regret_per_game, ".4f", mark),
        "best moves": shown(summary.best_share, ".1%", mark),
        "contradictions": shown(summary.contradiction_share, ".1%"),
        "graded exactly": shown(summary.exact_share, ".1%"),
    }
    return "\n".join(f"{name:<16}{value}" for name, value in facts.items())
