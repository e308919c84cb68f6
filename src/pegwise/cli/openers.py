"""`pegwise openers`."""

from typing import Any

import click

from ..api.openers import openers
from ..fixed.splits import RULES
from ..games import catalog
from . import shapes
from .display import print_facts, print_json, progress_bar
from .options import besides_game, game_options, json_option, prior_options, shared
from .sections import Sectioned


@click.command("openers", cls=Sectioned, epilog="Example: pegwise openers --game wordle --count 2")
@click.option("--count", metavar="K", type=int, help="How many, with any --opener. Default: 2.")
@click.option("--identify", is_flag=True, help="Find the fewest that tell all secrets apart.")
@click.option(
    "--strategy",
    metavar="RULE",
    default="entropy",
    help=f"What is best: {', '.join(RULES)}. Default: entropy.",
)
@click.option("--opener", metavar="CODE", multiple=True, help="Keep this guess, and add to it.")
@click.option("--thorough", is_flag=True, help="Search until it is proven, however long it takes.")
@game_options
@prior_options
@shared("threads", "memory")
@json_option
def command(as_json: bool, **flags: Any) -> None:
    """Find the best guesses to play whatever their feedback."""
    game = catalog.from_flags(flags)
    with progress_bar("searching") as update:
        found = openers(game, progress=lambda p: update(p.done, p.total, ""), **besides_game(flags))
    if as_json:
        print_json(shapes.openers(game, found))
        return
    what = "the fewest" if flags["identify"] else f"the best by {flags['strategy']}"
    kept = " that keep the given ones" * bool(flags["opener"])
    print_facts(
        {
            "guesses": (", " if " " in "".join(found.guesses) else " ").join(found.guesses)
            or "none",
            "entropy": f"{found.entropy:.5f} bits",
            "parts": f"{found.parts:,}",
            "largest": f"{found.largest:,}",
            "left on average": f"{found.expected_size:,.3f}",
            "proven": f"yes, {what}{kept}" if found.proven else "no, only the best that was found",
        }
    )
