"""`pegwise review`."""

from typing import Any

import click

from ..games import catalog
from ..games.game import rules_of
from ..play.review import review
from . import shapes
from .board import review_lines
from .display import print_json
from .options import besides_game, game_options, json_option, prior_options, rows_option


@click.command("review", epilog="Example: pegwise review --secret 3632 1122 1344 3526 3632")
@click.argument("played", nargs=-1, required=True, metavar="GUESS...")
@click.option("--secret", metavar="CODE", required=True, help="The secret of the game.")
@game_options
@rows_option
@prior_options
@json_option
def command(played: tuple[str, ...], secret: str, as_json: bool, **flags: Any) -> None:
    """Grade a game move by move, with luck apart from skill."""
    game = catalog.from_flags(flags)
    moves = review(game, secret, played, **besides_game(flags))
    if as_json:
        print_json(shapes.review(moves))
    else:
        print(*review_lines(rules_of(game), moves), sep="\n")
