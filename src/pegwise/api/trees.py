"""Playing a strategy against every secret."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..engine.interface import total_of, weight_of
from ..games.game import Game
from ..positions.boards import Boards
from ..search.plan import Progress, make_plan
from ..trees.outline import Outline
from ..trees.tree import Tree
from .position import Position, StrategyChoice, as_position, situation_of, strategy_for

if TYPE_CHECKING:
    from ..files import Path
    from ..games.weights import CodeSource, WeightSource


def build(
    game: Game | Position,
    strategy: StrategyChoice = "auto",
    *,
    opener: str | Sequence[str] | None = None,
    max_guesses: int | None = None,
    width: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: "Path | None" = None,
    scheduler: str | None = None,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    objective: str = "total",
    seed: int | None = None,
) -> Tree:
    """Return a strategy's whole tree, from the start of a game or from a position.

    `strategy` is a name, or a function that takes a `Position` and returns a guess.
    `opener` fixes the first guess, or the first few. If the tree would need more than
    `max_guesses`, counting the rows already played, NoStrategyError is raised.
    `progress` is called on the calling thread.
    With `objective="worst"`, `optimal` gives some tree of the least worst case.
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
        objective=objective,
        seed=seed,
    )
    position = as_position(game, weights, exclude)
    start = situation_of(position)
    chosen = strategy_for(position.game, strategy, Boards([start]), plan)
    nodes = chosen.tree(start, start.checked_openers(opener))
    outline, weighted = Outline(start.rules, start.rows, nodes, start.belief.excluded), None
    if start.belief.numbers is not None:
        weighted = total_of(start.engine, nodes) / weight_of(start.engine, start.state.secrets)
    return Tree(position.game, outline, weighted)
