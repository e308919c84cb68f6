"""A tree as an indented table for people."""

from collections.abc import Iterator

from ...engine.interface import Nodes
from ..outline import Outline
from .base import Format


def _write(tree: Outline) -> Iterator[str]:
    yield f"# {tree.caption()}\n"
    yield "# Each line: the feedback for the guess above it to the left, then the guess to play\n"
    yield "# (and the number of secrets left). A guess marked * cannot be the secret.\n"
    for (level, feedback, guess, wins), size in zip(tree.steps(), _sizes(tree.nodes), strict=True):
        reply = f"{'    ' * level}{feedback}  " if level else ""
        yield f"{reply}{guess}{'' if wins else '*'}{f'  ({size})' if size > 1 else ''}\n"


def _sizes(nodes: Nodes) -> list[int]:
    """Return the number of secrets that reach each node."""
    below = [0] * (max(nodes.depths) + 2)
    sizes = []
    for depth, wins in zip(reversed(nodes.depths), reversed(nodes.wins), strict=True):
        sizes.append(wins + below[depth + 1])
        below[depth] += sizes[-1]
        below[depth + 1] = 0
    return sizes[::-1]


TEXT = Format(_write)
