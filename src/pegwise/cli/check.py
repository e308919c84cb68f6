"""`pegwise check`."""

from typing import Any

import click

from ..errors import CheckFailedError, OptionError
from ..files import label
from ..games import catalog
from ..proofs.claim import check_proof, is_proof
from ..trees.files import load_for_flags
from . import shapes
from .display import print_facts, print_histogram, print_json, search_progress
from .options import game_options, json_option, long_search_options, shared
from .prove import claim_facts, claim_sentence
from .sections import Sectioned
from .tree import tree_facts


@click.command("check", cls=Sectioned, epilog="Example: pegwise check knuth.json")
@click.argument("file", type=click.Path(readable=False))
@game_options
@click.option("--fast", is_flag=True, help="Check a proof with the checker in C, for large ones.")
@shared("threads", "memory")
@long_search_options
@json_option
def command(file: str, as_json: bool, **flags: Any) -> int:
    """Verify a strategy or a proof, and state what it shows.

    A tree with a line for each answer, as in a .csv or .tree file, needs the game options. Any
    other file holds its own game, and game options, if given, must agree with it. The options
    under Resources are for --fast.
    """
    options = {
        name: flags.pop(name) for name in ("fast", "threads", "memory", "checkpoint", "scheduler")
    }
    kind = "proof" if is_proof(file) else "strategy"
    try:
        if kind == "proof":
            _check_proof(file, options, as_json, flags)
        elif options["checkpoint"] or options["scheduler"]:
            raise OptionError("--checkpoint and --scheduler are for a proof, and this is none")
        else:
            _check_strategy(file, as_json, flags)
    except CheckFailedError as error:
        if as_json:
            print_json(shapes.invalid_file(kind, str(error)))
        else:
            print(f"INVALID {kind}: {error}")
        return 1
    return 0


def _check_strategy(file: str, as_json: bool, flags: dict[str, Any]) -> None:
    tree = load_for_flags(file, flags)
    if as_json:
        print_json(shapes.valid_tree(tree))
    else:
        which = "every secret that fits its history" if tree.history else "every secret"
        print(f"Valid strategy: it finds {which}. This does not show that it is the best.\n")
        print_facts(tree_facts(tree))
        print_histogram(tree.distribution)


def _check_proof(file: str, options: dict[str, Any], as_json: bool, flags: dict[str, Any]) -> None:
    with search_progress("checking") as progress:
        claim = check_proof(file, **options, progress=progress)
    catalog.require_same(flags, claim.game)
    if as_json:
        print_json(shapes.valid_claim(claim))
    else:
        print(f"Valid proof. {claim_sentence(claim)}\n")
        print_facts(claim_facts(claim))
        if digest := claim.digest:
            print(f"\nThe SHA-256 of its lists is {digest}.")
        if claim.resumed:
            print(f"\nThis rests on what earlier runs noted in {label(options['checkpoint'])} too.")
