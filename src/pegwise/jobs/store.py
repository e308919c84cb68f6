"""What the finished jobs of a search have shown."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from ..engine.interface import Nodes

Key: TypeAlias = bytes
"""Names a position."""

WHOLE = -1
"""Stands in for a guess, in a finding about a position itself."""


class Finding(NamedTuple):
    """What is known of a position, or of one guess in it. Each field only ever rises."""

    least: int = 0
    """A lower bound on the total."""
    exact: bool = False
    """The bound is reached: by the position's subtree, or else by a guess that is exact too."""
    large: bool = False
    """It is too much for one job."""
    proven: int = 0
    """The claims so far show this bound."""


class Store:
    """Findings, subtrees and claims, in memory. A checkpoint keeps them on disk instead."""

    def __init__(self) -> None:
        self._findings: dict[Key, dict[int, Finding]] = {}
        self._subtrees: dict[Key, Nodes] = {}
        self._claims: list[bytes] = []

    def finding(self, key: Key) -> Finding:
        """Return what is known of a position itself."""
        return self._findings.get(key, {}).get(WHOLE, Finding())

    def findings(self, key: Key) -> dict[int, Finding]:
        """Return what is known of a position's guesses, and under WHOLE of the position."""
        return dict(self._findings.get(key, {}))

    def subtree(self, key: Key) -> Nodes | None:
        """Return the best tree of a position, if one job found it."""
        return self._subtrees.get(key)

    def claims(self) -> Iterator[bytes]:
        """Yield the compressed pieces of the certificate, in the order in which they came."""
        return iter(self._claims)

    def note(
        self,
        key: Key,
        findings: Mapping[int, Finding],
        subtree: Nodes | None = None,
        claims: bytes = b"",
    ) -> None:
        """Add findings, with the subtree or the claims that they rest on: all of it, or nothing."""
        known = self._findings.setdefault(key, {})
        for guess, finding in findings.items():
            known[guess] = (
                Finding._make(map(max, finding, known[guess])) if guess in known else finding
            )
        if subtree:
            self._subtrees[key] = subtree
        if claims:
            self._claims.append(claims)
