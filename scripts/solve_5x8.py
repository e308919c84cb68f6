"""Search for the least total of 5x8, a piece at a time, and keep what is found in the records.

`run` solves the position after each feedback to the record's opener, the smallest first, and then
bounds each other opener. It takes hours, writes only under .runs/, and goes on where it stopped.
It skips what docs/records.md lists as done, so another machine can take over.

`collect` takes a few seconds, and may be used during a run. It grafts each better subtree into
records/5x8.json.gz, and brings the table of pieces in docs/records.md up to date.
"""

import argparse
import gzip
import json
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pegwise
from pegwise.api.position import situation_of
from pegwise.files import writing
from pegwise.jobs.scheduler import run
from pegwise.jobs.store import Finding
from pegwise.search.divided import DividedSearch, Report
from pegwise.search.plan import make_plan
from pegwise.search.solution import Solution, searching
from pegwise.trees.outline import Outline

ROOT = Path(__file__).parents[1]
RECORD, PAGE, RUNS = ROOT / "records/5x8.json.gz", ROOT / "docs/records.md", ROOT / ".runs/5x8"
GAME, OPENER = pegwise.game("5x8"), "11223"
OTHER_OPENERS = ["11111", "11112", "11122", "11123", "12345", "11234"]
"""Every other guess is an image of one of these. The likely cheapest to rule out come first."""
HEADING = "| After | Secrets | At least | At most | CPU seconds |\n|---|---|---|---|---|\n"
SECONDS_BETWEEN_NOTES = 30

Node = dict[str, Any]
"""A node of a strategy file."""


class Piece(NamedTuple):
    """The games that begin with a row such as `11223=1b1w`, or with another opener."""

    name: str
    secrets: int
    least: int | None = None
    most: int | None = None
    seconds: int = 0

    @classmethod
    def parse(cls, row: str) -> "Piece":
        """Read a row of the table."""
        name, *figures = (cell.strip(" `") for cell in row.strip("|\n").split("|"))
        secrets, least, most, seconds = (int(figure or 0) for figure in figures)
        return cls(name, secrets, least or None, most or None, seconds)

    def __str__(self) -> str:
        figures = ("" if figure is None else str(figure) for figure in self[1:])
        return f"| `{self.name}` | {' | '.join(figures)} |\n"

    def joined(self, other: "Piece") -> "Piece":
        """Return all that two notes of one piece tell."""
        least = max(filter(None, (self.least, other.least)), default=None)
        most = min(filter(None, (self.most, other.most)), default=None)
        return Piece(self.name, self.secrets, least, most, max(self.seconds, other.seconds))

    @property
    def is_solved(self) -> bool:
        """Whether the bounds meet."""
        return self.least is not None and self.least == self.most


def table_of(page: str) -> str:
    """Return the rows of the table of pieces."""
    return page.partition(HEADING)[2].partition("\n\n")[0] + "\n"


def read_pieces() -> dict[str, Piece]:
    """Return what the page and this machine's runs know."""
    rows = table_of(PAGE.read_text("utf-8")).splitlines()
    pieces = {piece.name: piece for piece in map(Piece.parse, rows)}
    for path in RUNS.glob("*.row"):
        piece = Piece.parse(path.read_text("utf-8"))
        pieces[piece.name] = piece.joined(pieces[piece.name])
    return pieces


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


class Work:
    """The search of one piece, which notes its bounds and trees under .runs/ as it goes."""

    def __init__(self, piece: Piece, options: argparse.Namespace) -> None:
        self.piece, self._options = piece, options
        self._start = situation_of(position_of(piece.name))
        self._spent = len(self._start.rows) * piece.secrets
        self._zero, self._noted = time.process_time() - piece.seconds, time.monotonic()

    def try_guess(self, guess: str) -> None:
        """Find the best tree from one guess. Its total is then the limit for the others."""
        with self._searching(None) as (search, report):
            code = self._start.rules.encode_guess(guess)
            solution = Solution(search, self._start, (code,), report)
            found = {code: Finding(solution.total, exact=True)}
            search.store.note(search.key(self._start.state), found)
            self._keep(solution)

    def solve(self) -> None:
        """Find the best tree."""
        with self._searching("guesses") as (search, report):
            solution = Solution(search, self._start, (), report)
            self._keep(solution)
            self._note(least=self._spent + solution.total)

    def refute(self, limit: int) -> None:
        """Show that an opener has no total under the limit, or else find its best tree."""
        with self._searching("parts") as (search, report):
            code = self._start.rules.encode_guess(self.piece.name)
            routine = search.evaluate(self._start.state, code, lambda: limit, report, search.work)
            if (total := run(search.pool, routine).total) < limit:
                self._keep(Solution(search, self._start, (code,), report))
            self._note(least=total)

    @contextmanager
    def _searching(self, steps: str | None) -> Iterator[tuple[DividedSearch, Report]]:
        """Set up a search. If its `steps` are named, its lower bounds hold for the whole piece."""

        def show(progress: pegwise.Progress) -> None:
            if time.monotonic() > self._noted + SECONDS_BETWEEN_NOTES:
                state = f"{progress.done} of {progress.total} {steps or 'parts of one guess'}"
                state += f", about {progress.share or 0:.1%} of the work"
                self._note(least=progress.lower if steps else None, state=state)

        plan = make_plan(
            threads=self._options.threads,
            memory=self._options.memory,
            progress=show,
            checkpoint=RUNS / f"{self.piece.name}.sqlite3",
        )
        with searching(self._start, plan, ()) as (search_within, report):
            yield search_within(None), report

    def _keep(self, solution: Solution) -> None:
        outline = Outline(self._start.rules, self._start.rows, solution.nodes())
        pegwise.Tree(GAME, outline).save(RUNS / f"{self.piece.name}.json")
        self._note(most=self._spent + solution.total)

    def _note(self, least: int | None = None, most: int | None = None, state: str = "") -> None:
        seconds, self._noted = round(time.process_time() - self._zero), time.monotonic()
        self.piece = self.piece.joined(Piece(*self.piece[:2], least, most, seconds))
        with writing(RUNS / f"{self.piece.name}.row") as file:
            file.write(str(self.piece))
        print(time.strftime("%F %T"), str(self.piece).strip(), state, flush=True)


def search_all(options: argparse.Namespace) -> None:
    """Do each piece that is not done."""
    RUNS.mkdir(parents=True, exist_ok=True)
    subtrees = read_record()["tree"]["next"]

    def parts() -> list[Piece]:
        return [piece for piece in read_pieces().values() if "=" in piece.name]

    # The record's own guesses are quick to follow with the best play, and gain the most.
    for piece in parts():
        if not piece.is_solved and not (RUNS / f"{piece.name}.json").exists():
            Work(piece, options).try_guess(subtrees[piece.name.partition("=")[2]]["guess"])
    for piece in parts():
        if not piece.is_solved:
            Work(piece, options).solve()
    best = 1 + sum(piece.most or 0 for piece in parts())  # The opener itself wins one game.
    for name in OTHER_OPENERS:
        work = Work(read_pieces()[name], options)
        if (work.piece.least or 0) < best:
            work.refute(best)
        best = min(best, work.piece.most or best)


def collect() -> None:
    """Put what the runs have found into the record and its page."""
    document, found = read_record(), sorted(RUNS.glob("*.json"))
    pieces = read_pieces()
    for path in sorted(found, key=lambda path: "=" not in path.name):
        opener, _, feedback = path.stem.partition("=")
        if feedback and document["tree"]["guess"] != opener:
            continue
        holder, key = (document["tree"]["next"], feedback) if feedback else (document, "tree")
        secrets = position_of(path.stem).candidates()
        node = json.loads(path.read_text("utf-8"))["tree"]
        if total_of(node, secrets) < total_of(holder[key], secrets):
            holder[key] = node
    with tempfile.TemporaryDirectory() as folder:
        (draft := Path(folder, "5x8.json")).write_text(json.dumps(document), "utf-8")
        tree = pegwise.load(draft)  # This plays it against every secret.
    if document != read_record():
        tree.save(RECORD)
    page = PAGE.read_text("utf-8")
    page = page.replace(table_of(page), "".join(map(str, pieces.values())))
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
