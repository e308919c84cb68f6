"""Options that several commands share."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeAlias

import click

from ..api.position import Position, position_of
from ..arguments import numbered
from ..errors import OptionError
from ..games import catalog
from ..games.game import FEEDBACKS, rules_of, setup_of
from ..games.pegs import REPEATS
from ..games.rules import MODES, Row
from ..games.setup import CODEMAKERS
from ..play.pasted import split_rows
from ..positions.situation import Situation
from ..search.plan import OBJECTIVES
from ..stdio.solver import OPTIONS
from ..strategies.catalog import STRATEGIES

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


_SUGGESTED: dict[str, Iterable[str]] = {
    "game": ("4x6", *catalog.NAMED_GAMES),
    "repeats": REPEATS,
    "mode": MODES,
    "feedback": FEEDBACKS,
    "codemaker": CODEMAKERS,
    "strategy": STRATEGIES,
}
"""What a shell offers for these options. The package itself checks their values."""


def shared(*names: str, default: str | None = None, hidden: bool = False) -> Decorator:
    """Add those of the solver's options that have these names."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for name in reversed(names):
            value, kind, text = OPTIONS[name]
            single = str if kind is list else kind
            function = click.option(
                f"--{name.replace('_', '-')}",
                metavar=value,
                type=click.Path(readable=False) if value == "FILE" else single,
                is_flag=kind is bool or None,
                multiple=kind is list,
                callback=(lambda _, __, values: values or None) if kind is list else None,
                default=default,
                help=text,
                hidden=hidden,
                shell_complete=_offering(_SUGGESTED[name]) if name in _SUGGESTED else None,
            )(function)
        return function

    return decorate


def _offering(words: Iterable[str]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _, __, typed: [word for word in words if word.startswith(typed)]


def _refuse_setup(context: click.Context, option: click.Parameter, value: object) -> None:
    if value not in (None, 1, "fixed"):
        raise OptionError(
            f"{context.info_name} is for one board with a fixed secret; --{option.name} is for"
            " assist, play, review, simulate, solve and judge"
        )


def game_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that choose a game of one board with a fixed secret."""
    for name, kind in (("--boards", int), ("--codemaker", str)):
        refusal = click.option(
            name, type=kind, hidden=True, expose_value=False, callback=_refuse_setup
        )
        function = refusal(function)
    return shared(*catalog.OPTIONS)(function)


boards_game_options = shared(*catalog.OPTIONS, "boards", "codemaker")
prior_options = shared("weights", "exclude")
rows_option = click.option(
    "--max-guesses",
    metavar="N",
    default="usual",
    help="The rows that the game allows, or none. Default: the game's own, such as Wordle's 6, and"
    " one more for each further board.",
)
strategy_option = shared("strategy", default="auto")
objective_option = click.option(
    "--objective",
    type=click.Choice(OBJECTIVES),
    default="total",
    show_default=True,
    help="Minimise the total number of guesses, or the longest game.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
rows_argument = click.argument("rows", nargs=-1, metavar="[GUESS=FEEDBACK]...")


def _silence_dask(_: click.Context, __: click.Parameter, address: str | None) -> str | None:
    """Dask's log repeats, with tracebacks, the errors that are shown in one line."""
    if address is not None:
        import logging

        logging.disable()
    return address


def long_search_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add --checkpoint and --scheduler."""
    checkpoint = click.option(
        "--checkpoint",
        metavar="FILE",
        type=click.Path(readable=False),
        help="Save the work in this file as it goes. The same command resumes from it.",
    )
    scheduler = click.option(
        "--scheduler",
        metavar="ADDRESS",
        callback=_silence_dask,
        shell_complete=_offering(["local"]),
        help="Run on the Dask cluster at this address, or on a new one with 'local'.",
    )
    return checkpoint(scheduler(function))


def position_from(flags: dict[str, Any], rows: Iterable[str]) -> Position:
    """Return the position after rows that are written GUESS=FEEDBACK."""
    rules = rules_of(game := catalog.from_flags(flags))
    setup_of(game).require_plain(str(click.get_current_context().info_name))

    def read(row: tuple[str, str]) -> Row:
        return rules.encode_guess(row[0]), rules.encode_feedback(row[1])

    played = numbered("row", read, rules.reconciled(split_rows(rules, rows)))
    return position_of(game, reduce(Situation.after, played, Situation(rules)))


def besides_game(flags: dict[str, Any]) -> dict[str, Any]:
    """Return the flags that do not choose the game. The API takes them under the same names."""
    return {name: value for name, value in flags.items() if name not in catalog.OPTIONS}


def require_own_place(output: str, flags: dict[str, Any]) -> None:
    """Refuse, before the work, an output that cannot be written or would replace an input."""
    from ..files import require_distinct, require_writable
    from ..reading.columns import split_name

    inputs = [name for name, (value, _, _) in OPTIONS.items() if value == "FILE"] + ["checkpoint"]
    require_distinct(
        output,
        {f"the {name} file": split_name(flags[name])[0] for name in inputs if flags.get(name)},
    )
    require_writable(output)
