"""`pegwise prove`."""

import time
from typing import Any

import click

from ..errors import n_guesses
from ..proofs.claim import Claim
from ..proofs.prover import prove
from . import shapes
from .display import print_facts, print_json, search_progress
from .options import (
    besides_game,
    game_options,
    json_option,
    long_search_options,
    objective_option,
    position_from,
    require_own_place,
    rows_argument,
    shared,
)
from .sections import Sectioned


@click.command(
    "prove", cls=Sectioned, epilog="Example: pegwise prove --max-guesses 5 -o classic.jsonl.gz"
)
@rows_argument
@game_options
@objective_option
@click.option(
    "--max-guesses", metavar="N", type=int, help="Allow only strategies that keep this cap."
)
@click.option("--opener", metavar="CODE", multiple=True, help="Fix the first guess.")
@shared("weights", "exclude", hidden=True)  # So that it can say why a proof cannot have them.
@shared("threads", "memory")
@long_search_options
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(readable=False),
    required=True,
    help="Where to write the proof. A name that ends in .gz is compressed.",
)
@json_option
def command(rows: tuple[str, ...], output: str, as_json: bool, **flags: Any) -> None:
    """Find the optimum, and write a proof of it.

    If no strategy keeps the cap, it proves that. Given rows, it starts from the position after
    them, and they count as guesses.
    """
    position = position_from(flags, rows)
    require_own_place(output, flags)
    with search_progress("proving") as progress:
        started = time.perf_counter()
        claim = prove(position, output, **besides_game(flags), progress=progress)
        seconds = time.perf_counter() - started
    if as_json:
        print_json(shapes.proven_claim(claim, seconds))
    else:
        print(f"{claim_sentence(claim)}\n")
        print_facts({**claim_facts(claim), "seconds": f"{seconds:.3f}"})


def claim_sentence(claim: Claim) -> str:
    """State a claim with all that it assumes."""
    conditions = [f"In {claim.game}"]
    if claim.history:
        conditions.append(f"after {_rows(claim)}")
    if claim.opener is not None:
        conditions.append(f"playing {claim.opener} {'next' if claim.history else 'first'}")
    if claim.max_guesses is not None:
        within = f"within {n_guesses(claim.max_guesses)}"
        if not claim.feasible:
            return f"{', '.join(conditions)}, no strategy always wins {within}."
        conditions.append(within)
    figure = "total" if claim.objective == "total" else "worst case"
    return f"{', '.join(conditions)}, the least {figure} is {claim.value}."


def claim_facts(claim: Claim) -> dict[str, object]:
    """Return a claim for people."""
    return {
        "game": claim.game,
        "objective": claim.objective,
        "cap": claim.max_guesses or "none",
        "opener": claim.opener or "any",
        "history": _rows(claim) or "none",
        "value": claim.value or "impossible",
        "strategy": claim.total and f"total {claim.total}, worst {claim.worst}",
    }


def _rows(claim: Claim) -> str:
    return " ".join(map("=".join, claim.history))
