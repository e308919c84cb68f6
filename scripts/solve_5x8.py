"""Search for the least total of 5x8, a piece at a time, and keep what is found in the records.

`run` shows of each opener that it cannot beat the record, or else finds how it does. It takes
hours, writes only under .runs/, and goes on where it stopped.
It starts from the bounds in records/5x8-search.csv, so another machine can take over.

`collect` takes a few seconds, and may be used during a run. It puts any better tree into
records/5x8.json.gz, and brings the table of bounds up to date.
"""

import argparse
import csv
import gzip
import json
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pegwise
from pegwise.api.position import situation_of
from pegwise.engine.interface import NEVER, branches
from pegwise.files import writing
from pegwise.jobs.scheduler import run
from pegwise.jobs.store import WHOLE, Finding, Key, Store
from pegwise.search.divided import DividedSearch, Report
from pegwise.search.plan import make_plan
from pegwise.search.solution import Solution, searching
from pegwise.trees.outline import Outline

ROOT = Path(__file__).parents[1]
RECORD, TABLE = ROOT / "records/5x8.json.gz", ROOT / "records/5x8-search.csv"
PAGE, RUNS = ROOT / "docs/records.md", ROOT / ".runs/5x8"
GAME = pegwise.game("5x8")
SECRETS = list(GAME.secrets)
OPENERS = ["11111", "11112", "11122", "11123", "12345", "11223", "11234"]
"""Every guess is an image of one of these."""
CHEAP_PART = 4000
"""Up to this many secrets, a part is solved. That leaves the opener's whole lead
to its large parts, where a lower bound costs far less than the exact total."""
SECONDS_BETWEEN_NOTES = 30

Node = dict[str, Any]
"""A node of a strategy file."""


class Piece(NamedTuple):
    """The games that begin in one way: as `11234`, `11234=0b2w` or `11234=0b2w 25566`."""

    after: str
    secrets: int
    least: int | None = None
    most: int | None = None
    cpu_seconds: int = 0

    def joined(self, other: "Piece") -> "Piece":
        """Return all that two notes of one piece tell."""
        least = max(filter(None, (self.least, other.least)), default=None)
        most = min(filter(None, (self.most, other.most)), default=None)
        seconds = max(self.cpu_seconds, other.cpu_seconds)
        return Piece(self.after, self.secrets, least, most, seconds)

    @property
    def is_solved(self) -> bool:
        """Whether the bounds meet."""
        return self.least is not None and self.least == self.most


def read_table(path: Path) -> Iterator[Piece]:
    """Yield the pieces of a file that `write_table` wrote."""
    for after, *figures in list(csv.reader(path.read_text("utf-8").splitlines()))[1:]:
        secrets, least, most, seconds = (int(figure or 0) for figure in figures)
        yield Piece(after, secrets, least or None, most or None, seconds)


def write_table(path: Path, pieces: Iterable[Piece]) -> None:
    """Write pieces as CSV, by opener and size."""
    ordered = sorted(pieces, key=lambda piece: (piece.after.partition("=")[0], piece.secrets))
    with writing(path) as file:
        csv.writer(file, lineterminator="\n").writerows([Piece._fields, *ordered])


def read_pieces() -> dict[str, Piece]:
    """Return what the table and this machine's runs know."""
    return _joined(piece for path in (TABLE, *RUNS.glob("*.csv")) for piece in read_table(path))


def _joined(notes: Iterable[Piece]) -> dict[str, Piece]:
    pieces: dict[str, Piece] = {}
    for piece in notes:
        pieces[piece.after] = piece.joined(pieces.get(piece.after, piece))
    return pieces


def parts_of(opener: str) -> list[Piece]:
    """Return what is known after each feedback to an opener but the win, the smallest first."""
    others = (secret for secret in GAME.secrets if secret != opener)
    sizes, known = Counter(f"{opener}={GAME.score(opener, s)}" for s in others), read_pieces()
    return [
        known.get(name, Piece(name, sizes[name])) for name in sorted(sizes, key=sizes.__getitem__)
    ]


def total_of(node: Node, secrets: list[str]) -> int:
    """Return the guesses that a tree needs for these secrets."""
    total = 0
    for secret in secrets:
        here, total = node, total + 1
        while here["guess"] != secret:
            here, total = here["next"][str(GAME.score(here["guess"], secret))], total + 1
    return total


def position_of(name: str) -> pegwise.Position:
    """Return where a piece is searched from."""
    guess, _, feedback = name.partition("=")
    return pegwise.Position(GAME, [(guess, feedback)] if feedback else [])


def read_record() -> Node:
    """Return the record's whole file."""
    document: Node = json.loads(gzip.decompress(RECORD.read_bytes()))
    return document


def _keep_tree(after: str, solution: Solution) -> None:
    start = situation_of(position_of(after))
    outline = Outline(start.rules, start.rows, solution.nodes())
    pegwise.Tree(GAME, outline).save(RUNS / f"{after}.json")


class Work:
    """The search of one piece, which notes its bounds and trees under .runs/ as it goes."""

    def __init__(self, piece: Piece, options: argparse.Namespace) -> None:
        self.piece, self._options = piece, options
        self._start = situation_of(position_of(piece.after))
        self._parts: Callable[[], Iterable[Piece]] = list
        self._spent = len(self._start.rows) * piece.secrets
        self._zero, self._noted = time.process_time() - piece.cpu_seconds, time.monotonic()

    def solve(self) -> None:
        """Find the best tree."""
        with self._searching("guesses") as (search, report):
            solution = Solution(search, self._start, (), report)
            _keep_tree(self.piece.after, solution)
            self._note(self._spent + solution.total, self._spent + solution.total)

    def keep_trees(self) -> None:
        """Write out the best tree that `refute` has found for each part."""
        with self._searching(None, checkpoint="bounds") as (search, report):
            for part in parts_of(self.piece.after):
                start = situation_of(position_of(part.after))
                findings = search.store.findings(search.key(start.state)).items()
                if found := [(f.least, g) for g, f in findings if f.exact and g != WHOLE]:
                    _keep_tree(part.after, Solution(search, start, min(found)[1:], report))

    def refute(self, limit: int) -> None:
        """Find an opener's total, or a lower bound that reaches the limit."""
        with self._searching("parts", checkpoint="bounds") as (search, report):
            opener, rules, state = self.piece.after, self._start.rules, self._start.state
            code, parts = rules.encode_guess(opener), {}
            for feedback, branch in branches(search.engine, state, code).items():
                name = f"{opener}={rules.feedbacks[feedback]}"
                parts[search.key(branch)] = Piece(name, len(branch.secrets))
            for key, part in parts.items():
                search.store.note(key, dict(self._findings_of(part)))
            self._parts = partial(self._pieces_in, search.store, parts)
            routine = search.evaluate(state, code, lambda: limit, report, search.work)
            self._note(least=run(search.pool, routine).total)
            self._parts = list

    def _findings_of(self, part: Piece) -> Iterator[tuple[int, Finding]]:
        """Yield what is known of a part, and of the guesses in it."""
        for piece in read_pieces().values():
            name, _, guess = piece.after.partition(" ")
            if name == part.after and piece.least:
                code = self._start.rules.encode_guess(guess) if guess else WHOLE
                yield code, Finding(piece.least - part.secrets, piece.is_solved and not guess)

    def _pieces_in(self, store: Store, parts: dict[Key, Piece]) -> Iterator[Piece]:
        """Yield the same from a search. A part can take longer than a machine is to be had."""
        for key, part in parts.items():
            for code, found in store.findings(key).items():
                guess = "" if code == WHOLE else f" {self._start.rules.decode(code)}"
                if 0 < found.least < NEVER:
                    total = found.least + part.secrets
                    yield Piece(
                        part.after + guess, part.secrets, total, total if found.exact else None
                    )

    @contextmanager
    def _searching(
        self, steps: str | None, checkpoint: str = "tree"
    ) -> Iterator[tuple[DividedSearch, Report]]:
        """Set up a search. If its `steps` are named, its lower bounds hold for the whole piece."""

        def show(progress: pegwise.Progress) -> None:
            if time.monotonic() > self._noted + SECONDS_BETWEEN_NOTES:
                state = f"{progress.done} of {progress.total} {steps or 'parts of a tree'}"
                state += f", about {progress.share or 0:.1%} of the work"
                self._note(least=progress.lower if steps else None, state=state)

        plan = make_plan(
            threads=self._options.threads,
            memory=self._options.memory,
            progress=show,
            checkpoint=RUNS / f"{self.piece.after}.{checkpoint}.sqlite3",
        )
        with searching(self._start, plan, ()) as (search_within, report):
            yield search_within(None), report

    def _note(self, least: int | None = None, most: int | None = None, state: str = "") -> None:
        seconds, self._noted = round(time.process_time() - self._zero), time.monotonic()
        self.piece = self.piece.joined(Piece(*self.piece[:2], least, most, seconds))
        path = RUNS / f"{self.piece.after}.csv"
        earlier = list(read_table(path)) if path.exists() else []
        write_table(path, _joined([*earlier, self.piece, *self._parts()]).values())
        print(time.strftime("%F %T"), *self.piece, state, flush=True)


def search_all(options: argparse.Namespace) -> None:
    """Do each piece that is not done."""
    RUNS.mkdir(parents=True, exist_ok=True)
    best = total_of(best_tree(), SECRETS)
    for opener in OPENERS:
        if (read_pieces()[opener].least or 0) >= best:
            continue
        for part in parts_of(opener):
            if not part.is_solved and part.secrets <= CHEAP_PART:
                Work(part, options).solve()
        work = Work(read_pieces()[opener], options)
        work.keep_trees()  # An earlier run may have beaten the record, which lowers the limit.
        work.refute(total_of(best_tree(), SECRETS))
        work.keep_trees()
        best = total_of(best_tree(), SECRETS)


def best_tree() -> Node:
    """Return the record's tree, or a better one that the subtrees under .runs/ make."""
    record = read_record()["tree"]
    trees: list[Node] = [record]
    for opener in OPENERS:
        subtrees = dict(record["next"]) if record["guess"] == opener else {}
        parts = parts_of(opener)
        for part in parts:
            if (path := RUNS / f"{part.after}.json").exists():
                feedback, node = part.after.partition("=")[2], json.loads(path.read_bytes())["tree"]
                length = partial(total_of, secrets=position_of(part.after).candidates())
                subtrees[feedback] = min(subtrees.get(feedback, node), node, key=length)
        if len(subtrees) == len(parts):
            trees.append({"guess": opener, "next": subtrees})
    return min(trees, key=partial(total_of, secrets=SECRETS))


def collect() -> None:
    """Put what the runs have found into the record and its page."""
    document = read_record() | {"tree": best_tree()}
    with tempfile.TemporaryDirectory() as folder:
        (draft := Path(folder, "5x8.json")).write_text(json.dumps(document), "utf-8")
        tree = pegwise.load(draft)  # This plays it against every secret.
    if document != read_record():
        tree.save(RECORD)
    pieces = read_pieces()

    def is_needed(name: str) -> bool:
        """The bounds of single guesses serve only to go on with a part."""
        part, _, guess = name.partition(" ")
        if not guess:
            return True
        is_solved = part in pieces and pieces[part].is_solved
        return not is_solved and (pieces[part.partition("=")[0]].least or 0) < tree.total

    write_table(TABLE, (pieces[name] for name in filter(is_needed, pieces)))
    page = PAGE.read_text("utf-8")
    figures = r"(\(\.\./records/5x8\.json\.gz\) \| \d+ \|) \d+ \| \d+ \|"
    with writing(PAGE) as file:
        file.write(re.sub(figures, rf"\1 {tree.total} | {tree.worst} |", page))
    print(f"The record is {tree.total}, with a worst case of {tree.worst}.")


def main() -> None:
    """Do what the command line asks."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=["run", "collect"])
    parser.add_argument("--threads", type=int)
    parser.add_argument("--memory", help="such as 12G")
    options = parser.parse_args()
    if options.command == "run":
        search_all(options)
    else:
        collect()


if __name__ == "__main__":
    main()
