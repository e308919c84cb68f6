"""Playing a strategy against every secret."""

from collections.abc import Callable

from ..engine import engine_for
from ..games.base import Game
from .growing import grow
from .plan import Plan, Progress, make_plan, require_room
from .position import Position
from .tree import Tree
from .workers import Workers


def build(
    game: Game | Position,
    strategy: str = "auto",
    *,
    opener: str | None = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Tree:
    """Return a strategy's whole tree, from the start of a game or from a position.

    `opener` fixes the first guess. If the tree would need more than `max_guesses`, counting the
    rows already played, NoStrategyError is raised. `progress` is called on the calling thread.
    """
    plan = make_plan(
        strategy, max_guesses=max_guesses, threads=threads, memory=memory, progress=progress
    )
    position = game if isinstance(game, Position) else Position(game)
    return grow_tree(position, plan, position.checked_opener(opener))


def grow_tree(position: Position, plan: Plan, opener: int | None) -> Tree:
    """Return the tree that a plan plays."""
    require_room(position.game, plan.memory)
    engine, rule = engine_for(position.game), plan.strategy
    with Workers(plan.threads) as workers:
        nodes = grow(
            engine,
            position.state,
            opener,
            choose=lambda state: engine.greedy_guess(rule, state, workers.poll),
            subtree=lambda state: engine.greedy_tree(rule, state, workers.poll),
            workers=workers,
            progress=plan.progress,
        )
    tree = Tree(position.game, position.rows, nodes)
    tree.require_within(plan.max_guesses, rule)
    return tree
