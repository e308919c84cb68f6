"""Finding an optimum and writing its proof."""

import json
from collections.abc import Callable
from contextlib import ExitStack

from ..engine import engine_for
from ..engine.interface import NEVER
from ..errors import LimitError, one_of
from ..files import Path, require_writable, writing
from ..games.base import MAX_GUESSES, Game
from ..strategies.plan import Plan, Progress, make_plan, require_room
from ..strategies.position import Position
from ..strategies.searching import Solver, solving
from ..strategies.tree import Tree
from ..strategies.writing import json_nodes
from .checker import MAX_CODES, MAX_PAIRS
from .checking import FORMAT, VERSION, Claim

OBJECTIVES = ("total", "worst")


def prove(
    game: Game | Position,
    path: Path,
    *,
    objective: str = "total",
    max_guesses: int | None = None,
    opener: str | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Claim:
    """Find the least total or the least worst case, and write a proof of it to `path`.

    If no strategy keeps `max_guesses`, the proof shows that, and the claim's value is None.
    """
    one_of("the objective", objective, OBJECTIVES)
    plan = make_plan(
        "optimal", max_guesses=max_guesses, threads=threads, memory=memory, progress=progress
    )
    position = game if isinstance(game, Position) else Position(game)
    guesses = len(position.game.guesses)
    if guesses > MAX_CODES or len(position.state.secrets) * guesses > MAX_PAIRS:
        raise LimitError(
            f"a proof may have {MAX_CODES:,} guesses, and {MAX_PAIRS:,} pairs of guess and secret;"
            " for a good strategy without a proof, use pegwise tree --strategy lookahead"
        )
    require_room(position.game, plan.memory)
    require_writable(path)
    first = position.checked_opener(opener)

    with ExitStack() as searches:
        upper, lower = _search(position, plan, first, objective, searches)
        tree = Tree(position.game, position.rows, upper.nodes()) if upper else None
        claim = Claim(
            game=position.game,
            objective=objective,
            max_guesses=plan.max_guesses,
            opener=None if first is None else position.game.decode(first),
            history=tuple((guess, str(feedback)) for guess, feedback in position.history),
            value=getattr(tree, objective) if tree else None,
            total=tree.total if tree else None,
            worst=tree.worst if tree else None,
        )
        with writing(path) as file:
            file.write(f'{_header(claim)}\n{{"tree": ')
            file.writelines(json_nodes(tree, indented=False) if tree else ["null"])
            file.write("}\n")
            if lower:
                lower.certify(file.write)
    return claim


def _search(
    position: Position, plan: Plan, opener: int | None, objective: str, searches: ExitStack
) -> tuple[Solver | None, Solver | None]:
    """Return the search that has the strategy, and the one that shows that none is better."""
    engine, state = engine_for(position.game), position.state
    if objective == "total":
        solver = searches.enter_context(solving(engine, state, plan, opener))
        return solver if solver.total < NEVER else None, solver
    refuted = None
    for cap in range(state.played + 1, (plan.max_guesses or MAX_GUESSES) + 1):
        capped = plan._replace(max_guesses=cap, memory=plan.memory // 2)
        solver = searches.enter_context(solving(engine, state, capped, opener, any_tree=True))
        if solver.total < NEVER:
            return solver, refuted
        refuted = solver
    return None, refuted


def _header(claim: Claim) -> str:
    stated = claim._asdict() | {"game": claim.game.to_json()}
    del stated["total"], stated["worst"]
    return json.dumps({"format": FORMAT, "version": VERSION, **stated}, ensure_ascii=False)
