"""A tree as the file formats see it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.interface import Nodes
from ..games.rules import Row, Rules


class Step(NamedTuple):
    """One node, as text."""

    level: int
    """Below the root."""
    feedback: str
    """What the parent's guess got on the way here."""
    guess: str
    wins: bool


class Outline(NamedTuple):
    """The inside of a `Tree`: its game, the rows before it, and its nodes."""

    rules: Rules
    rows: tuple[Row, ...]
    nodes: Nodes
    excluded: frozenset[int] = frozenset()
    """Codes that were ruled out, which the tree need not find."""

    def steps(self) -> Iterator[Step]:
        """Yield the nodes in preorder."""
        rules, first = self.rules, len(self.rows) + 1
        for guess, feedback, depth, wins in zip(*self.nodes, strict=True):
            yield Step(depth - first, str(rules.feedbacks[feedback]), rules.decode(guess), wins > 0)

    def caption(self) -> str:
        """Return a line with the game and the tree's figures."""
        after = f" {self.rules.describe_rows(self.rows)}" if self.rows else ""
        lengths = self.nodes.game_lengths()
        return (
            f"{self.rules}{after}: {len(lengths)} secrets, total {sum(lengths)},"
            f" average {sum(lengths) / len(lengths):.4f}, worst {max(lengths)}"
        )
