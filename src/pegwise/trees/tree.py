"""A whole strategy: the guess to play after every possible run of feedback."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple

from ..errors import ContradictionError
from ..games.game import Game
from ..games.rules import Feedback
from .outline import Outline


class Node(NamedTuple):
    """A guess, and the node that follows each feedback but the win."""

    guess: str
    next: Mapping[str | Feedback, "Node"]
    """Its keys are text, and feedback itself may stand for its text."""

    def __repr__(self) -> str:
        return f"<Node: {self.guess}, with {len(self.next)} next>"


class _Branches(dict[Any, Node]):
    def __missing__(self, feedback: object) -> Node:
        if isinstance(feedback, str):
            raise KeyError(feedback)
        return self[str(feedback)]

    def __contains__(self, feedback: object) -> bool:
        return super().__contains__(str(feedback))

    def get(self, feedback: object, default: Any = None) -> Any:
        return super().get(str(feedback), default)


class Tree:
    """A strategy that finds every secret. Get one from `build` or `load`.

    Guesses are counted from the start of the game, so any rows in `history` are included.
    """

    def __init__(self, game: Game, outline: Outline, weighted_average: float | None = None) -> None:
        self.weighted_average = weighted_average
        """The mean number of guesses under the weights that it was built with, if any."""
        self.game = game
        self._outline = outline
        self._rules, self._rows, self._nodes, _ = outline

    @property
    def history(self) -> tuple[tuple[str, Feedback], ...]:
        """The rows that were played before the tree's first guess."""
        return self._rules.history(self._rows)

    @property
    def excluded(self) -> list[str]:
        """The codes that were ruled out as secrets, and that the tree need not find."""
        return list(map(self._rules.decode, sorted(self._outline.excluded)))

    @property
    def opener(self) -> str:
        """The tree's first guess."""
        return self._rules.decode(self._nodes.guesses[0])

    @property
    def distribution(self) -> list[int]:
        """The number of games won on guess 1, 2 and so on."""
        return [self._game_lengths.count(n) for n in range(1, self.worst + 1)]

    @property
    def secrets(self) -> int:
        """The number of secrets."""
        return len(self._game_lengths)

    @cached_property
    def total(self) -> int:
        """The number of guesses, summed over all secrets."""
        return sum(self._game_lengths)

    @cached_property
    def worst(self) -> int:
        """The most guesses that any secret takes."""
        return max(self._game_lengths)

    @property
    def average(self) -> float:
        """The mean number of guesses."""
        return self.total / self.secrets

    @cached_property
    def root(self) -> Node:
        """The tree as nested nodes."""
        top = _Branches()
        path = [top]
        for level, feedback, guess, _ in self._outline.steps():
            del path[level + 1 :]
            children = _Branches()
            path[-1][feedback] = Node(guess, children)
            path.append(children)
        return top.popitem()[1]

    def play(self, secret: str) -> list[str]:
        """Return the guesses that the tree makes against a secret, the winning one last."""
        node, guesses = self.root, [self.root.guess]
        self._rules.encode_secret(secret)
        while not (feedback := self.game.score(node.guess, secret)).won:
            if feedback not in node.next:
                raise ContradictionError(
                    f"{secret} does not fit the rows before this tree, or is excluded"
                )
            node = node.next[feedback]
            guesses.append(node.guess)
        return guesses

    def games(self) -> Iterator[dict[str, object]]:
        """Yield a record for each secret: `secret`, its `guesses`, and their number, `length`."""
        path = [guess for guess, _ in self.history]
        for level, _, guess, wins in self._outline.steps():
            path[len(self._rows) + level :] = [guess]
            if wins:
                yield {"secret": guess, "length": len(path), "guesses": path.copy()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tree in the format that the suffix names: `.json`, `.dot`, `.txt` and so on."""
        from ..files import writing
        from .formats import format_for_saving

        chosen = format_for_saving(path, self._rules, is_partial=bool(self._rows or self.excluded))
        with writing(path) as file:
            file.writelines(chosen.write(self._outline))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._outline == other._outline

    def __hash__(self) -> int:
        return hash((self.game, self._rows, self.total))

    def __repr__(self) -> str:
        return (
            f"<Tree for {self.game}: opener {self.opener}, total {self.total}, worst {self.worst}>"
        )

    def _repr_html_(self) -> str:
        from .. import notebook

        return notebook.tree(self._rules, self._outline.caption(), self.opener, self.distribution)

    @cached_property
    def _game_lengths(self) -> bytes:
        return self._nodes.game_lengths()
