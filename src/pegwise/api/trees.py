"""Playing a strategy against every secret."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..games.game import Game
from ..search.plan import Progress, make_plan
from ..trees.outline import Outline
from ..trees.tree import Tree
from .position import Position, StrategyChoice, as_position, situation_of, strategy_for

if TYPE_CHECKING:
    from ..files import Path


def build(
    game: Game | Position,
    strategy: StrategyChoice = "auto",
    *,
    opener: str | None = None,
    max_guesses: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: "Path | None" = None,
    scheduler: str | None = None,
) -> Tree:
    """Return a strategy's whole tree, from the start of a game or from a position.

    `strategy` is a name, or a function that takes a `Position` and returns a guess.
    `opener` fixes the first guess. If the tree would need more than `max_guesses`, counting the
    rows already played, NoStrategyError is raised. `progress` is called on the calling thread.
    A search saves its work in the file `checkpoint`, and runs on the Dask `scheduler`, if given.
    """
    plan = make_plan(
        max_guesses=max_guesses,
        width=width,
        threads=threads,
        memory=memory,
        progress=progress,
        checkpoint=checkpoint,
        scheduler=scheduler,
    )
    position = as_position(game)
    start, chosen = situation_of(position), strategy_for(position.game, strategy, plan)
    nodes = chosen.tree(start, start.checked_opener(opener))
    return Tree(position.game, Outline(start.rules, start.rows, nodes))
