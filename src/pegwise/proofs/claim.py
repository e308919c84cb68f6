"""The checker's verdict, in the package's own terms."""

import pathlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from ..arguments import as_flag
from ..errors import CheckFailedError, LimitError, OptionError, UnreadableError
from ..files import Path, label, name_of, reading
from ..games.catalog import from_json
from ..games.game import Game, rules_of
from ..games.rules import Rules
from ..resources import format_size
from ..search.plan import Plan, Progress, ignore, make_plan
from . import checker

FORMAT = "pegwise-proof"
LISTS = ("answers", "secrets", "guesses", "feedbacks", "table")


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What a proof states."""

    game: Game
    objective: str
    """`total` or `worst`."""
    max_guesses: int | None
    opener: str | None
    history: tuple[tuple[str, str], ...]
    value: int | None
    """The least total or the least worst case; None if no strategy keeps `max_guesses`."""
    total: int | None
    """Of the strategy in the proof."""
    worst: int | None
    resumed: bool = field(default=False, compare=False)
    """Its check also rests on what earlier runs noted in a checkpoint."""

    @property
    def feasible(self) -> bool:
        """Whether some strategy keeps `max_guesses`."""
        return self.value is not None

    @property
    def digest(self) -> str | None:
        """The SHA-256 of the game's lists, as the verified checker prints it. Pegs have none."""
        stated: dict[str, Any] = stated_game(rules_of(self.game))
        lists = ["".join(f"{item}\n" for item in stated[key]) for key in LISTS if key in stated]
        return sha256("\n".join(lists).encode()).hexdigest() if lists else None


def stated_game(rules: Rules) -> dict[str, object]:
    """Return a game as a proof states it. One that the checkers have no rule for is its table.

    The checkers compare letters as they are written, so words are stated folded.
    """
    rules = rules.folded()
    stored = rules.to_json()
    if not rules.is_tabulated or "table" in stored:
        return stored
    from ..games.table import table_json

    return {**table_json(rules), "source": stored}


def _is_pipe(path: Path) -> bool:
    with suppress(OSError):  # Reading it will name the cause.
        return pathlib.Path(name_of(path)).is_fifo()
    return False


def is_proof(path: Path) -> bool:
    """Say whether a file calls itself a proof in its first line."""
    if _is_pipe(path):
        raise UnreadableError(f"{label(path)} is a pipe, and check reads twice; give it a file")
    with reading(path) as file:
        head = file.readline(checker.MAX_LINE_BYTES).strip() or file.readline(1 << 16)
    return f'"{FORMAT}"'.encode() in head


def check_proof(
    path: Path,
    *,
    fast: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: Path | None = None,
    scheduler: str | None = None,
) -> Claim:
    """Verify a proof and return its claim.

    A file that is not a proof raises UnreadableError, and a wrong proof CheckFailedError.
    With `fast`, the checker in C is used, and not the one in Python. Only it takes `threads`,
    `memory`, `checkpoint` and `scheduler`. The steps of `progress` are the proof's lines.
    """
    options = {
        "threads": threads,
        "memory": memory,
        "checkpoint": checkpoint,
        "scheduler": scheduler,
    }
    plan = make_plan(progress=progress, **options)  # type: ignore[arg-type]
    for name, value in () if as_flag("fast", fast) else options.items():
        if value is not None:
            raise OptionError(f"--{name} is for the checker in C; add --fast")
    try:
        found = _check_fast(path, plan) if fast else _check_plainly(path, plan)
    except checker.InvalidError as error:
        raise CheckFailedError(f"{label(path)}, {error}") from None
    except checker.MalformedError as error:
        raise UnreadableError(f"{label(path)}, {error}") from None
    key = "source" if "source" in found["game"] else "game"
    try:
        game = from_json(found["game"].get(key, found["game"]), key)
    except UnreadableError as error:
        raise UnreadableError(f"{label(path)}, line 1: {error}") from None
    if stated_game(rules_of(game)) != found["game"]:  # Else the claim would be of another game.
        raise UnreadableError(
            f"{label(path)}, line 1: the game is not as pegwise writes {game}; its words may not be"
            " composed and in lower case, or its table may differ"
        )
    history = tuple((guess, feedback) for guess, feedback in found["history"])
    return Claim(**{**found, "game": game, "history": history})


def _check_plainly(path: Path, plan: Plan) -> dict[str, Any]:
    lines = 0
    if plan.progress is not ignore and not _is_pipe(path):
        with suppress(UnreadableError), reading(path) as file:  # The checker will name the line.
            while chunk := file.read(1 << 20):
                lines += chunk.count(b"\n")
    with reading(path) as file:
        return checker.check(file, lambda line: plan.progress(Progress(max(line - 1, 0), lines)))


def _check_fast(path: Path, plan: Plan) -> dict[str, Any]:
    try:
        from .shares import Text, check
    except ImportError:
        raise OptionError(
            "this pegwise has no compiled checker; leave out --fast, or reinstall with a C compiler"
        ) from None
    with reading(path) as file:
        text, threads = Text.of(file), plan.threads
    while threads:
        with suppress(MemoryError):
            return check(text, plan.fitting(threads))
        threads //= 2  # Each keeps all the claims, so fewer need less.
    raise LimitError(
        f"checking {label(path)} needs more memory than the limit of {format_size(plan.memory)};"
        " raise it with --memory"
    )
