"""`pegwise check`."""

from typing import Any

import click

from ..errors import CheckFailedError
from ..games import catalog
from ..strategies.reading import load
from .display import print_facts, print_histogram, print_json
from .options import game_options, json_option
from .tree import tree_facts, tree_json


@click.command("check", epilog="Example: pegwise check knuth.json")
@click.argument("file", type=click.Path(readable=False))
@game_options
@json_option
def command(file: str, as_json: bool, **flags: Any) -> int:
    """Verify a strategy, and state what it shows.

    The file holds its own game. Game options, if given, must agree with it.
    """
    try:
        tree = load(file)
    except CheckFailedError as error:
        if as_json:
            nothing = {"total": None, "worst": None}
            print_json({"valid": False, "kind": "strategy", **nothing, "reason": str(error)})
        else:
            print(f"INVALID strategy: {error}")
        return 1
    catalog.require_same(flags, tree.game)
    if as_json:
        print_json({"valid": True, "kind": "strategy", **tree_json(tree)})
    else:
        print("Valid strategy: it finds every secret. This does not show that it is the best.\n")
        print_facts(tree_facts(tree))
        print_histogram(tree.distribution)
    return 0
