"""The engine's interface, which the compiled module and the mirror both implement."""

from array import array
from collections.abc import Callable
from typing import NamedTuple, Protocol, Self, TypeAlias

from ..games.base import Game, Row

CodeArray: TypeAlias = "array[int]"
"""Codes as unsigned 64-bit integers, in ascending order unless a method says otherwise."""

Poll: TypeAlias = Callable[[], None]
"""Called often during long work, perhaps on another thread. It raises to stop the work."""

RULES = ("first", "knuth", "expected-size", "entropy", "most-parts")
"""The greedy rules, in the order of `pw_rule_kind`."""


def keep_going() -> None:
    """Poll without stopping. Calling this lets Python handle Ctrl-C."""


class State(NamedTuple):
    """What the rows played so far have left."""

    secrets: CodeArray
    guesses: "CodeArray | None"
    """The legal guesses, or None in normal mode, where all of them are."""
    played: int


class Nodes(NamedTuple):
    """A strategy's nodes in preorder, one array a field. See `pw_tree`."""

    guesses: CodeArray
    feedbacks: "array[int]"
    depths: "array[int]"
    wins: "array[int]"

    @classmethod
    def empty(cls) -> Self:
        """Return a list without nodes."""
        return cls(array("Q"), array("H"), array("B"), array("B"))

    def add(self, guess: int, feedback: int, depth: int, *, wins: bool) -> None:
        """Append one node."""
        for column, value in zip(self, (guess, feedback, depth, wins), strict=True):
            column.append(value)

    def graft(self, feedback: int, subtree: "Nodes") -> None:
        """Append a subtree that is reached by `feedback`."""
        root = len(self.guesses)
        for column, more in zip(self, subtree, strict=True):
            column.extend(more)
        self.feedbacks[root] = feedback


class Engine(Protocol):
    """Counting and searching for one game. Any number of threads may use an engine at once."""

    @property
    def game(self) -> Game:
        """The game."""

    def list_codes(self, *, secrets: bool) -> CodeArray:
        """Return all the secrets, or all the guesses."""

    def split(self, guess: int, secrets: CodeArray) -> dict[int, CodeArray]:
        """Group secrets by their feedback, in its order."""

    def still_legal(self, guesses: CodeArray, guess: int, feedback: int) -> CodeArray:
        """Return those of `guesses` that the mode allows after one more row."""

    def score_matrix(self, guesses: CodeArray, secrets: CodeArray, out: memoryview) -> None:
        """Fill the flat `out` with each guess's feedback from each secret. Any order will do."""

    def partition_counts(self, guesses: CodeArray, secrets: CodeArray, out: memoryview) -> None:
        """Fill the flat, zeroed `out` with each guess's part sizes. Any order will do."""

    def greedy_costs(self, rule: str, guesses: CodeArray, secrets: CodeArray) -> "array[int]":
        """Return each guess's cost under a rule, as `pw_rule_kind` defines it."""

    def greedy_guess(self, rule: str, state: State, poll: Poll) -> int:
        """Return the guess that a rule plays."""

    def greedy_tree(self, rule: str, state: State, poll: Poll) -> Nodes:
        """Return the whole strategy that a rule plays."""


def start(engine: Engine) -> State:
    """Return the state before the first guess."""
    guesses = None if engine.game.mode == "normal" else engine.list_codes(secrets=False)
    return State(engine.list_codes(secrets=True), guesses, 0)


def advance(engine: Engine, state: State, row: Row) -> State:
    """Return the state after a row. It has no secrets if the row contradicts the earlier ones."""
    return _child(engine, state, row, engine.split(row[0], state.secrets).get(row[1], array("Q")))


def branches(engine: Engine, state: State, guess: int) -> dict[int, State]:
    """Return the state after each feedback that `guess` can get, other than the win."""
    return {
        feedback: _child(engine, state, (guess, feedback), part)
        for feedback, part in engine.split(guess, state.secrets).items()
        if feedback != engine.game.win
    }


def _child(engine: Engine, state: State, row: Row, secrets: CodeArray) -> State:
    guesses = None if state.guesses is None else engine.still_legal(state.guesses, *row)
    return State(secrets, guesses, state.played + 1)
