"""A table of text, and the one rule that chooses a column of it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ..arguments import as_text
from ..errors import UnreadableError, quoted
from .cells import Line, is_heading

STUDIED_ROWS, SHOWN_COLUMNS = 200, 12


class Table:
    """Rows under any header, or else `entries` in no columns. Either can be read once."""

    def __init__(self, lines: Iterable[Line] = (), entries: Iterable[str] = ()) -> None:
        self._rest, self.entries, self.header = iter(lines), entries, list[str]()
        self.first_lines, self.unit = list(islice(self._rest, STUDIED_ROWS)), "line"
        self.left_out, self.doubts, self.needs_name = list[str](), list[str](), False

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.header) or max((len(cells) for _, cells in self.first_lines), default=0)

    def heading(self, column: int) -> str:
        """Return a column's heading, or nothing if there is no header."""
        return self.header[column] if self.header else ""

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Say whether at least half of a column's first cells pass a test."""
        found = [cell for _, cells in self.first_lines for cell in cells[column:][:1] if cell]
        return 2 * sum(map(bool, map(test, found))) >= len(found) > 0

    def find(self, name: str) -> list[int]:
        """Return the columns that have this heading, or else the one that has this number."""
        columns, folded = range(self.width), as_text(name).casefold()
        found = [n for n in columns if self.heading(n).casefold() == folded]
        return found or [n for n in columns if str(n + 1) == name]

    def listing(self) -> str:
        """Show the columns in a message."""
        shown = (self.header or self.first_lines[0][1])[:SHOWN_COLUMNS]
        listed = ", ".join(f"{n} {quoted(text)}" for n, text in enumerate(shown, 1))
        return f"It has {listed}{', ...' * (self.width > SHOWN_COLUMNS)}"

    def choose(
        self,
        named: str | None,
        serving: list[int],
        what: str,
        example: str,
        is_usual: Callable[[str], object] = is_heading,
    ) -> int:
        """Return the named column, else the only one that serves, else the only usual one of those.

        `example` shows a user what to type, with `{}` in the place of a column.
        """
        found = (
            serving
            if len(serving) < 2 or self.needs_name
            else [n for n in serving if is_usual(self.heading(n))]
        )
        if named is not None:
            found = self.find(named)
        if len(found) == 1:
            return found[0]
        problem = f"{'several columns' if serving else 'no column'} may hold the {what}"
        name = self.heading(best := next(iter(serving), self.width - 1))
        name = name if name.isalpha() and self.header.count(name) == 1 else str(best + 1)
        raise UnreadableError(
            f"{problem if named is None else f'no one column is called {quoted(named)}'}."
            f" {self.listing()}. Choose one, as in " + name.join(example.rsplit("{}", 1))
        )

    def cells(self, *columns: int) -> Iterator[Line]:
        """Yield the cells of some columns. A row that is too long has slipped, so it is refused."""
        width = self.width
        for number, cells in chain(self.first_lines, self._rest):
            if len(cells) > width and any(columns):
                raise UnreadableError(f"{self.unit} {number} has more than {width} cells")
            yield number, [cells[column] if column < len(cells) else "" for column in columns]
