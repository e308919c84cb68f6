"""`pegwise review`."""

import json
import sys
import warnings
from typing import Any

import click

from ..errors import OptionError, PegwiseWarning, UnreadableError, quoted
from ..exits import say
from ..files import label, lines_as_they_come
from ..games import catalog
from ..games.game import rules_of, setup_of
from ..play.one_game import review
from ..play.pasted import read_pasted
from ..play.reviewer import Reviewer
from ..play.summary import Summary
from ..stdio.notice import slow_notice
from . import shapes
from .board import review_lines
from .display import aligned, print_json, printable, progress_bar
from .options import (
    besides_game,
    boards_game_options,
    json_option,
    prior_options,
    rows_option,
    shared,
)
from .sections import Sectioned

MAX_LINE, MAX_PASTED = 1 << 24, 10_000


@click.command(
    "review", cls=Sectioned, epilog="Example: pegwise review --game wordle crane moist pinky"
)
@click.argument("played", nargs=-1, metavar="[GUESS | GUESS=FEEDBACK | SQUARES | -]...")
@click.option(
    "--secret", metavar="CODE", help="The secret; with --boards, one for each, with / between."
)
@click.option(
    "--games",
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    help='Grade a log instead, or stdin for -. Each line is {"secret": ..., "guesses": [...]}.',
)
@click.option("--by", metavar="KEY", help="With --games: a summary for each value of this key.")
@click.option("--quick", is_flag=True, help="A small budget a move. More figures are estimates.")
@click.option("--thorough", is_flag=True, help="Take minutes, if that makes more figures exact.")
@boards_game_options
@rows_option
@prior_options
@shared("threads", "memory")
@json_option
def command(
    played: tuple[str, ...], secret: str | None, games: str | None, as_json: bool, **flags: Any
) -> None:
    """Grade a game move by move, with luck apart from skill.

    Give its rows, or its guesses with the text that the game shares, or just its guesses if the
    last one won. With - it reads these from stdin.

    With --games it prints a line of JSON for each game, and a summary on stderr. Only then
    does it take --threads and --by.
    """
    game, options = catalog.from_flags(flags), besides_game(flags)
    if games is not None:
        if played or secret is not None:
            raise OptionError(
                "--games takes the secrets and the guesses from its file; give no others"
            )
        if options.pop("thorough") and options["quick"]:  # A log is otherwise thorough already.
            raise OptionError("a review is --quick or --thorough, and not both")
        _review_log(reviewer := Reviewer(game, **options), games)
        if list(reviewer.summaries) == ["null"]:
            warnings.warn(f"no game has a value for {quoted(flags['by'])}", PegwiseWarning, 1)
        shape = shapes.summary(reviewer.summary, flags["by"], reviewer.summaries)
        print(json.dumps(shape) if as_json else _summaries_text(reviewer), file=sys.stderr)
        if not reviewer.summary.games:
            raise UnreadableError(f"{label(games)}: no game could be graded")
        return
    if not played:
        raise OptionError("give the rows or the guesses, or --games; see pegwise review --help")
    for name in ("threads", "by"):
        if options.pop(name) is not None:
            raise OptionError(f"--{name} is for --games, and not for one game")
    setup = setup_of(game, flags["boards"], flags["codemaker"])
    text = "\n".join(_piped() if word == "-" else word for word in played)
    rows, guesses, mode = read_pasted(rules_of(game), text, setup.boards)
    if mode and flags["mode"] is None:
        say(f"The star in the heading means {mode} mode, so only guesses of that mode are advised.")
        with warnings.catch_warnings(action="ignore"):  # They were given the first time.
            game = catalog.from_flags(flags | {"mode": mode})
    with slow_notice():
        graded = review(game, secret, guesses, rows=rows, **options)
    if not graded:
        raise OptionError("there is no guess to grade")
    if guesses and secret is None and not setup.is_adversarial:
        say(
            f"Took {graded[-1].guess} for the secret. If it did not win, give --secret or the rows."
        )
    if as_json:
        print_json(shapes.review(graded))
    else:
        print(*review_lines(rules_of(game), graded), sep="\n")


def _piped() -> str:
    """Return stdin's text. A blank line stays, since it parts the grids of several boards."""
    lines = {n: line or "" for some in lines_as_they_come("-", MAX_PASTED) for n, line in some}
    return "\n".join(lines.get(n, "") for n in range(1, min(max(lines, default=0), MAX_PASTED) + 1))


def _review_log(reviewer: Reviewer, path: str) -> None:
    with progress_bar("reviewing", shown=not sys.stdout.isatty()) as update:
        for lines in lines_as_they_come(path, MAX_LINE):
            if lines and lines[0][0] == 1 and (lines[0][1] or "").lstrip().startswith("["):
                raise UnreadableError(
                    f"{label(path)} is a JSON array, and a log has one game on each line;"
                    " jq -c '.[]' writes it so"
                )
            games = [_parsed(text) for _, text in lines]
            for (number, _), game, result in zip(
                lines, games, reviewer.review_all(games), strict=True
            ):
                print_json(shapes.logged_game(number, game, result))
                sys.stdout.flush()
                update(number, None, "")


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


def _summaries_text(reviewer: Reviewer) -> str:
    """Write the summary of all games, and below it that of each group."""
    groups = {"all": reviewer.summary} | {
        f'"{printable(v)}"': s for v, s in reviewer.summaries.items()
    }
    facts = list(map(_facts, groups.values()))
    if len(groups) == 1:
        return "\n".join(f"{name:<16}{value}" for name, value in facts[0].items())
    counts = (
        each
        | {"games": f"{s.games:,}", "bad games": f"{s.bad_games:,}"}
        | {"moves": f"{s.moves:,}", "bad moves": f"{s.bad_moves:,}"}
        for each, s in zip(facts, groups.values(), strict=True)
    )
    rows = dict(zip(groups, counts, strict=True))
    table = [["", *rows["all"]], *([name, *each.values()] for name, each in rows.items())]
    return "\n".join(aligned(table, right=range(1, len(table[0]))))


def _facts(summary: Summary) -> dict[str, str]:
    mark = "" if summary.exact_share in (1, None) else "~"

    def shown(value: float | None, form: str, mark: str = "") -> str:
        return "none" if value is None else f"{mark}{value:{form}}"

    return {
        "excess a game": shown(summary.excess_per_game, "z.4f", mark),
        "games": f"{summary.games:,}, and {summary.bad_games:,} that could not be graded",
        "moves": f"{summary.moves:,}, and {summary.bad_moves:,} that could not be played",
        "won": shown(summary.win_rate, ".1%"),
        "regret a move": shown(summary.regret_per_move, ".4f", mark),
        "regret a game": shown(summary.regret_per_game, ".4f", mark),
        "best moves": shown(summary.best_share, ".1%", mark),
        "contradictions": shown(summary.contradiction_share, ".1%"),
        "graded exactly": shown(summary.exact_share, ".1%"),
    }
