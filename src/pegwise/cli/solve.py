"""`pegwise solve`."""

from typing import Any

import click

from ..stdio.solver import OPTIONS, SUMMARY, solve
from .options import shared
from .sections import Sectioned


@click.command(
    "solve",
    cls=Sectioned,
    help=SUMMARY,
    epilog="Example: pegwise solve --game 5x8 --strategy knuth",
)
@shared(*OPTIONS)
def command(**flags: Any) -> int:
    """Do what `pegwise-solver` does."""
    return solve(flags)
