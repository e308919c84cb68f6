"""Finding an optimum and writing its proof."""

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..api.position import Position, as_position, situation_of
from ..errors import LimitError, OptionError
from ..files import Path, require_distinct, require_writable, writing
from ..games.game import Game
from ..games.rules import Rules
from ..positions.memory import require_room
from ..search.plan import Progress, make_plan
from ..search.solution import solving
from ..trees.formats.json_tree import nested_nodes
from ..trees.outline import Outline
from .checker import LEAVES, MAX_CODES, MAX_PAIRS
from .claim import FORMAT, Claim, stated_game

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

FIRST_CLAIM_LINE = 3
"""The claims follow the header and the tree."""
SCANNED_PAIRS = {"total": (1 << 22, 1 << 27), "worst": (1 << 22,)}
"""Secrets times guesses. Past each of these, a proof leaves one more level of claims to scans."""


def prove(
    game: Game | Position,
    path: Path,
    *,
    objective: str = "total",
    max_guesses: int | None = None,
    opener: str | Sequence[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: Path | None = None,
    scheduler: str | None = None,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
) -> Claim:
    """Find the least total or the least worst case, and write a proof of it to `path`.

    If no strategy keeps `max_guesses`, the proof shows that, and the claim's value is None.
    The search saves its work in the file `checkpoint`, and runs on the Dask `scheduler`, if given.
    """
    plan = make_plan(
        max_guesses=max_guesses,
        threads=threads,
        memory=memory,
        progress=progress,
        checkpoint=checkpoint,
        scheduler=scheduler,
        objective=objective,
    )
    position = as_position(game, weights, exclude)
    start = situation_of(position)
    rules, guesses = start.rules, start.rules.guesses.size
    if guesses > MAX_CODES or len(start.state.secrets) * guesses > MAX_PAIRS:
        raise LimitError(
            f"a proof may have {MAX_CODES:,} guesses, and {MAX_PAIRS:,} pairs of guess and secret;"
            " for a good strategy without a proof, use pegwise tree --strategy lookahead"
        )
    require_room(rules, plan.asked_memory)
    require_writable(path)
    require_distinct(path, {"the checkpoint": checkpoint})
    first = start.checked_openers(opener)
    asked = {
        "--weights": start.belief.numbers,
        "--exclude": start.belief.excluded,
        "a second --opener": first[1:],
    }
    if unknown := [option for option, value in asked.items() if value]:
        raise OptionError(
            f"a proof cannot hold {unknown[0]}; pegwise tree --strategy optimal takes it"
        )
    folded = rules.folded()
    stated = stated_game(folded)
    scans = sum(len(start.state.secrets) * guesses > pairs for pairs in SCANNED_PAIRS[objective])

    with solving(start, plan, first) as (upper, lower):
        if objective == "total":
            lower = upper or lower
        tree = Outline(folded, start.rows, upper.nodes()) if upper else None
        lengths = tree.nodes.game_lengths() if tree else b""
        figures = {"total": sum(lengths) or None, "worst": max(lengths, default=None)}
        claim = Claim(
            game=position.game,
            objective=objective,
            max_guesses=plan.max_guesses,
            opener=rules.decode(first[0]) if first else None,
            history=tuple((guess, str(feedback)) for guess, feedback in position.history),
            value=figures[objective],
            total=figures["total"],
            worst=figures["worst"],
        )
        certificate = lower.certificate(FIRST_CLAIM_LINE, scans=scans) if lower else ()
        with writing(path) as file:
            file.write(f'{_header(claim, rules, stated, scans)}\n{{"tree": ')
            file.writelines(nested_nodes(tree, indented=False) if tree else ["null"])
            file.write("}\n")
            file.writelines(certificate)
    return claim


def _header(claim: Claim, rules: Rules, game: dict[str, object], scans: int) -> str:
    folded = rules.folded()
    leaves, version = LEAVES[scans]

    def as_stated(guess: str) -> str:
        return folded.decode(rules.encode_guess(guess))

    header = {
        "format": FORMAT,
        "version": max(version, folded.proof_version),
        "game": game,
        "objective": claim.objective,
        "max_guesses": claim.max_guesses,
        "opener": claim.opener and as_stated(claim.opener),
        "history": [(as_stated(guess), feedback) for guess, feedback in claim.history],
        "value": claim.value,
    }
    return json.dumps(header | ({"leaves": leaves} if leaves else {}), ensure_ascii=False)
