"""`pegwise score`."""

from typing import Any

import click

from ..games import catalog
from . import shapes
from .display import print_json
from .options import game_options, json_option
from .sections import Sectioned


@click.command("score", cls=Sectioned, epilog="Example: pegwise score 4166 1566")
@click.argument("guess")
@click.argument("secret")
@game_options
@json_option
def command(guess: str, secret: str, as_json: bool, **flags: Any) -> None:
    """Print the feedback that GUESS gets from SECRET."""
    feedback = catalog.from_flags(flags).score(guess, secret)
    if as_json:
        print_json(shapes.score(feedback))
    else:
        print(feedback)
