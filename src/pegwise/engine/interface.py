"""The engine's interface, which the compiled module and the mirror both implement."""

import sys
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple, Protocol, Self, TypeAlias

from ..errors import LimitError
from ..games.rules import MAX_GUESSES, Row, Rules

if TYPE_CHECKING:
    from ..games.weights import Weights

CodeArray: TypeAlias = "array[int]"
"""Codes as unsigned 64-bit integers, in ascending order unless a method says otherwise."""

Poll: TypeAlias = Callable[[], None]
"""Called often during long work, perhaps on another thread. It raises to stop the work."""

GREEDY_RULES = ("first", "knuth", "expected-size", "entropy", "most-parts")
"""The greedy rules, in the order of `pw_greedy_kind`."""

ENTROPY_UNIT, WEIGHTED_ENTROPY_UNIT = 1 << 30, 1 << 50

NEVER = (1 << 57) - 1
"""The total of a position that has no tree within the cap."""

PIECES = ("whole", "refutation", "conclusion")
"""The kinds of piece of a certificate, as `pw_piece` orders and describes them."""


def keep_going() -> None:
    """Poll without stopping. Calling this lets Python handle Ctrl-C."""


def little_endian(items: "array[int]") -> bytes:
    """Return an array's bytes in the order that files use."""
    if sys.byteorder == "big":
        (items := items[:]).byteswap()
    return bytes(items)


class State(NamedTuple):
    """What the rows played so far have left."""

    secrets: CodeArray
    guesses: "CodeArray | None"
    """The legal guesses, or None in normal mode, where all of them are."""
    played: int

    def guess_count(self, rules: Rules) -> int:
        """Return the number of legal guesses."""
        return rules.guesses.size if self.guesses is None else len(self.guesses)


class Parts(NamedTuple):
    """The nonempty parts into which a guess splits some secrets, in the order of their feedback."""

    feedbacks: "array[int]"
    sizes: "array[int]"
    weights: "array[int]"
    """See `weight_of`."""


class Nodes(NamedTuple):
    """A strategy's nodes in preorder, one array a field. See `pw_tree`."""

    guesses: CodeArray
    feedbacks: "array[int]"
    depths: "array[int]"
    wins: "array[int]"

    @classmethod
    def joined(cls, guess: int, depth: int, wins: bool, subtrees: Mapping[int, "Nodes"]) -> Self:
        """Return the tree that plays a guess, and then the subtree of each feedback."""
        nodes = cls(array("Q", [guess]), array("H", [0]), array("B", [depth]), array("B", [wins]))
        for feedback in sorted(subtrees):
            root = len(nodes.guesses)
            for column, more in zip(nodes, subtrees[feedback], strict=True):
                column.extend(more)
            nodes.feedbacks[root] = feedback
        return nodes

    def game_lengths(self) -> bytes:
        """Return the number of guesses that each secret takes."""
        return bytes(compress(self.depths, self.wins))


class SearchSettings(NamedTuple):
    """What a search looks for."""

    cap: int | None
    """On the guesses of a whole game."""
    width: int | None
    """Try only this many guesses in a position. Totals and bounds are then those of such play."""
    any_tree: bool
    """Settle for the first tree within the cap. Only a limit of NEVER or 0 then has a meaning."""
    cache_bytes: int
    table_bytes: int
    penalty: int = 0
    """If not 0, the cap may be missed, and each secret that misses it costs this much more."""


class Piece(NamedTuple):
    """A piece of the certificate that a state needs a total of at least `least`."""

    kind: str
    path: tuple[int, ...]
    """The rows from the start of the proof: the index of a guess, its feedback, and so on."""
    least: int
    guesses: Sequence[int] = ()
    """For a refutation."""
    first_line: int = 0
    """Claims refer to earlier ones by their line, and the piece starts with this one."""
    scans: int = 0
    """It may leave out the claims that a checker finds by scans, this many guesses deep."""


class Search(Protocol):
    """Branch and bound for the least total, counted from a state on. Threads may share a search.

    A result under `limit` is the total itself, and any other result is a lower bound on it.
    """

    def solve(self, state: State, limit: int, poll: Poll) -> int:
        """Return the total of the best play. A limit of 0 buys a cheap bound."""

    def tried(self) -> int:
        """Return about how many guesses it has tried so far, in all positions."""

    def has_tree(self, state: State, poll: Poll) -> bool:
        """Say whether the total is under NEVER, which may be far quicker to find out."""

    def options(self, state: State, limit: int, poll: Poll) -> tuple[dict[int, int], int]:
        """Return the guesses to try, in order and with their bounds, and a bound for all others.

        The state must have more than two secrets.
        """

    def among(
        self, state: State, guesses: CodeArray, limit: int, poll: Poll, each: bool = False
    ) -> Iterator[tuple[int, int]]:
        """Yield each guess in turn with its total, under the limit and the best total before it.

        A guess is left out if another of the state dominates it, or if any tree will do and one
        is found. If `each` is wanted, none is left out, and all are tried under the limit itself.
        A guess that tells nothing may get NEVER. If the poll raises, finished guesses come first.
        A guess need not be among the state's, which are those that may follow it.
        """

    def distinct(self, state: State, poll: Poll) -> list[int]:
        """Return the legal guesses, less those that a symmetry maps to lower ones."""

    def best_guess(self, state: State, poll: Poll) -> int:
        """Return a best guess, for a state that has a tree within the cap."""

    def best_tree(self, state: State, poll: Poll) -> Nodes:
        """Return a best tree, for a state that has one within the cap."""

    def certify(
        self, state: State, piece: Piece, write: Callable[[bytes], object], poll: Poll
    ) -> None:
        """Write the claims of a piece, one a line."""


class Engine(Protocol):
    """Counting and searching for one game. Any number of threads may use an engine at once."""

    @property
    def rules(self) -> Rules:
        """The game."""

    @property
    def weights(self) -> "Weights | None":
        """How likely each secret is, unless all are alike. Totals count each by its weight."""

    @property
    def whole_weight(self) -> int:
        """That of all the secrets."""

    @property
    def pair_work(self) -> int:
        """The work of one pair of guess and secret in `greedy_costs`."""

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

    def measure_parts(self, guesses: CodeArray, secrets: CodeArray) -> list[Parts]:
        """Return each guess's parts, without listing their secrets. Any order will do."""

    def greedy_costs(self, rule: str, guesses: CodeArray, secrets: CodeArray) -> "array[int]":
        """Return each guess's cost under a rule, as `pw_greedy_kind` defines it."""

    def greedy_guess(self, rule: str, state: State, poll: Poll) -> int:
        """Return the guess that a rule plays."""

    def greedy_tree(self, rule: str, state: State, poll: Poll) -> Nodes:
        """Return the whole strategy that a rule plays."""

    def sample(
        self, rows: Sequence[Row], population: int, seed: int, poll: Poll
    ) -> tuple[CodeArray, float]:
        """Return secrets that fit, and how many each stands for. See `Rules.can_sample`."""

    def enumerate(
        self, rows: Sequence[Row], quota: tuple[int, int, int], poll: Poll
    ) -> tuple[CodeArray, float]:
        """Do as `sample` does, but by a search that misses no secret unless it stops early.

        `quota` is (work, least, most). It stops once it has both done that work and found `least`
        secrets, or has found `most`.
        """

    def new_search(self, settings: SearchSettings) -> Search:
        """Return a search with an empty cache."""


def start(engine: Engine) -> State:
    """Return the state before the first guess."""
    guesses = None if engine.rules.mode == "normal" else engine.list_codes(secrets=False)
    return State(engine.list_codes(secrets=True), guesses, 0)


def advance(engine: Engine, state: State, row: Row) -> State:
    """Return the state after a row. It has no secrets if the row contradicts the earlier ones."""
    return _child(engine, state, row, engine.split(row[0], state.secrets).get(row[1], array("Q")))


def branches(engine: Engine, state: State, guess: int) -> dict[int, State]:
    """Return the state after each feedback that `guess` can get, other than the win."""
    return {
        feedback: _child(engine, state, (guess, feedback), part)
        for feedback, part in engine.split(guess, state.secrets).items()
        if feedback != engine.rules.win
    }


def weight_of(engine: Engine, secrets: Sequence[int]) -> int:
    """Return the weight of some secrets, which without weights is their number."""
    return sum(map(engine.weights.of, secrets)) if engine.weights else len(secrets)


def entropy_unit(engine: Engine, secrets: Sequence[int]) -> int:
    """Return by how much one more bit lowers a guess's cost under the rule `entropy`."""
    return WEIGHTED_ENTROPY_UNIT if engine.weights else ENTROPY_UNIT * len(secrets)


def heaviest(engine: Engine, secrets: Sequence[int]) -> int:
    """Return the likeliest of some secrets, and of equal ones the first."""
    return max(secrets, key=engine.weights.of) if engine.weights else secrets[0]


def total_of(engine: Engine, nodes: Nodes) -> int:
    """Return a tree's total, with each secret counted by its weight."""
    if not engine.weights:
        return sum(nodes.game_lengths())
    weights = map(engine.weights.of, compress(nodes.guesses, nodes.wins))
    return sum(map(int.__mul__, weights, nodes.game_lengths()))


def require_turn(state: State) -> None:
    """Refuse to play a guess past the longest game."""
    if state.played >= MAX_GUESSES:
        raise LimitError(f"a game would take more than the limit of {MAX_GUESSES} guesses")


def play_out(engine: Engine, state: State, choose: Callable[[State], int]) -> Nodes:
    """Return the strategy that plays `choose` in every position."""
    require_turn(state)
    if len(state.secrets) == 1:
        return Nodes.joined(state.secrets[0], state.played + 1, True, {})
    guess = choose(state)
    children = branches(engine, state, guess)
    subtrees = {feedback: play_out(engine, child, choose) for feedback, child in children.items()}
    return Nodes.joined(guess, state.played + 1, guess in state.secrets, subtrees)


def legal_guesses(engine: Engine, state: State) -> CodeArray:
    """Return the guesses that may be played."""
    return engine.list_codes(secrets=False) if state.guesses is None else state.guesses


def _child(engine: Engine, state: State, row: Row, secrets: CodeArray) -> State:
    guesses = None if state.guesses is None else engine.still_legal(state.guesses, *row)
    return State(secrets, guesses, state.played + 1)
