"""`pegwise tree`."""

import time
from typing import Any

import click

from ..api.position import situation_of
from ..api.trees import build
from ..trees.tree import Tree
from . import shapes
from .display import print_facts, print_histogram, print_json, search_progress
from .options import (
    besides_game,
    game_options,
    json_option,
    long_search_options,
    objective_option,
    position_from,
    require_own_place,
    rows_argument,
    shared,
    strategy_option,
)
from .sections import Sectioned


@click.command(
    "tree", cls=Sectioned, epilog="Example: pegwise tree --game 5x8 --strategy knuth -o knuth.json"
)
@rows_argument
@game_options
@strategy_option
@objective_option
@shared("opener", "weights", "exclude", "max_guesses", "width", "seed", "threads", "memory")
@long_search_options
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Save the tree as .json, .dot (Graphviz), .txt (a table), or for words .csv or .tree."
    " Add .gz to compress.",
)
@json_option
def command(
    rows: tuple[str, ...], output: str | None, strategy: str, as_json: bool, **flags: Any
) -> None:
    """Play a strategy against every secret.

    Given rows, it starts from the position after them, and they count as guesses.
    """
    position = position_from(flags, rows)
    if output is not None:
        from ..trees.formats import format_for_saving

        start = situation_of(position)
        format_for_saving(output, start.rules, is_partial=bool(start.rows or flags["exclude"]))
        require_own_place(output, flags)
    with search_progress(strategy) as progress:
        started = time.perf_counter()
        tree = build(position, strategy, **besides_game(flags), progress=progress)
        seconds = time.perf_counter() - started
    if output is not None:
        tree.save(output)
    if as_json:
        print_json(shapes.built_tree(tree, strategy, seconds))
    else:
        print_facts({"strategy": strategy, **tree_facts(tree), "seconds": f"{seconds:.3f}"})
        print_histogram(tree.distribution)


def tree_facts(tree: Tree) -> dict[str, object]:
    """Return a tree's figures for people."""
    return {
        "game": tree.game,
        "history": " ".join(f"{guess}={feedback}" for guess, feedback in tree.history) or None,
        "excluded": len(tree.excluded) or None,
        "opener": tree.opener,
        "secrets": tree.secrets,
        "total": tree.total,
        "average": f"{tree.average:.4f}",
        "weighted average": tree.weighted_average and f"{tree.weighted_average:.4f}",
        "worst": tree.worst,
    }
