"""`pegwise rank`."""

import csv
import time
from typing import Any

import click

from ..api.ranking import RankedGuess, rank
from . import shapes
from .display import aligned, print_json, search_progress
from .options import (
    besides_game,
    game_options,
    json_option,
    long_search_options,
    position_from,
    rows_argument,
    shared,
)
from .sections import Sectioned


@click.command("rank", cls=Sectioned, epilog="Example: pegwise rank --top 3 1123=1b1w")
@rows_argument
@click.option("--top", metavar="N", type=int, help="Find only the N best, which is much faster.")
@click.option("--among", metavar="A,B,...", multiple=True, help="Rank only these guesses.")
@game_options
@shared("weights", "exclude", "max_guesses", "threads", "memory")
@long_search_options
@json_option
def command(rows: tuple[str, ...], among: tuple[str, ...], as_json: bool, **flags: Any) -> int:
    """List guesses by their exact total, the best first.

    A guess's total is that of the best strategy that starts with it. Given rows, it starts from the
    position after them, and they count as guesses. It exits 1 if no guess can keep --max-guesses.
    """
    position = position_from(flags, rows)
    lines = "\n".join(among).splitlines()
    named = [text for row in csv.reader(lines, skipinitialspace=True) for text in row if text]
    with search_progress("ranking") as progress:
        started = time.perf_counter()
        found = rank(
            position, among=named if among else None, **besides_game(flags), progress=progress
        )
        seconds = time.perf_counter() - started
    if as_json:
        print_json(shapes.ranking(position, found, seconds))
    else:
        is_weighted = flags["weights"] is not None
        head = ["guess", "total", "average", "weighted average"][: 3 + is_weighted]
        table = [head, *(_cells(each)[: len(head)] for each in found)]
        print(*aligned(table, right=(1, 2, 3)), sep="\n")
    return int(all(each.total is None for each in found))


def _cells(ranked: RankedGuess) -> list[str]:
    if ranked.total is None:
        return [ranked.guess, "over the cap", "", ""]
    averages = (f"{value or 0:.4f}" for value in (ranked.average, ranked.weighted_average))
    return [ranked.guess, str(ranked.total), *averages]
