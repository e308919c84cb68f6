"""`pegwise simulate`."""

from typing import Any

import click

from ..games import catalog
from ..play.simulation import simulate
from . import shapes
from .display import print_facts, print_histogram, print_json, search_progress
from .options import besides_game, boards_game_options, json_option, shared, strategy_option
from .sections import Sectioned


@click.command(
    "simulate", cls=Sectioned, epilog="Example: pegwise simulate --game 8x12 --games 100 --seed 1"
)
@boards_game_options
@click.option("--games", metavar="N", type=int, default=100, help="Games to play. Default: 100.")
@click.option("--seed", metavar="K", type=int, default=0, help="Chooses the secrets. Default: 0.")
@strategy_option
@shared("opener", "weights", "exclude", "max_guesses", "width", "threads", "memory")
@json_option
def command(games: int, seed: int, strategy: str, as_json: bool, **flags: Any) -> None:
    """Play a strategy against random secrets."""
    game = catalog.from_flags(flags)
    with search_progress(strategy) as progress:
        options = besides_game(flags)
        result = simulate(game, games, seed=seed, strategy=strategy, progress=progress, **options)
    if as_json:
        print_json(shapes.simulation(game, strategy, result))
        return
    print_facts(
        {
            "strategy": strategy,
            "game": game,
            "games": result.games,
            "average": f"{result.average:.3f} (standard error {result.standard_error:.3f})",
            "worst": result.worst,
            "slowest move": f"{result.slowest_move_seconds:.2f} s",
        }
    )
    print_histogram(result.distribution)
