"""Reading a game from CSV: secrets across the top, guesses down the side."""

import csv
import io
import re
import warnings
from collections.abc import Iterator

from ..arguments import as_text
from ..errors import PegwiseError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label, read_text
from .table import TableRules, tabulated

MAX_FILE_BYTES = 256 << 20


def read(path: Path, mode: str) -> TableRules:
    """Return the game in a file. The corner and the cells where a guess wins are not read."""
    text = as_text(read_text(path, MAX_FILE_BYTES))
    try:
        secrets, rows = _parse(text)
        if missing := [secret for secret in secrets if secret not in rows]:
            raise UnreadableError(
                f"the secret {quoted(missing[0])} has no row, so no guess could win against it"
            )
        if mode == "strict" and len(rows) > len(secrets):
            raise UnreadableError("in strict mode every guess needs a column too")
        column = {secret: index for index, secret in enumerate(secrets)}
        return TableRules(*tabulated(secrets, lambda g, s: rows[g][column[s]], rows, mode))
    except PegwiseError as error:
        raise type(error)(f"{label(path)}: {error}") from None


def _parse(text: str) -> tuple[list[str], dict[str, list[str]]]:
    """Return the secrets, and each guess's cells."""
    # The delimiter is the first one after the corner, since a secret may hold any of the others.
    found = re.search(r'^(?:"[^"]*"|[^"\n])*?([,;\t|])', text.lstrip("\n")[:4096], re.MULTILINE)
    lines = _lines(text, delimiter := found[1] if found else ",")
    first, header = next(lines, (1, []))
    if len(header) < 2 or not all(header[1:]):
        raise UnreadableError(
            f"line {first}: the first row must have a corner cell, and then a secret in each cell;"
            " take out any title above the table, and any empty column before it"
        )
    secrets, shared = header[1:], dict[str, str]()
    rows: dict[str, list[str]] = {}
    for number, (guess, *cells) in lines:
        if guess in rows:
            raise UnreadableError(f"line {number}: the guess {quoted(guess)} has a row already")
        if not guess or len(cells) > len(secrets):
            raise UnreadableError(
                f"line {number}: a row must have a guess, and then a cell for each of the"
                f" {len(secrets):,} secrets in line {first}"
            )
        cells += [""] * (len(secrets) - len(cells))
        for secret, cell in zip(secrets, cells, strict=True):
            if not cell and secret != guess:
                raise UnreadableError(
                    f"line {number}: {quoted(guess)} has no feedback under {quoted(secret)};"
                    f" cells are split at {delimiter!r}, and names must match exactly"
                )
        rows[guess] = list(map(shared.setdefault, cells, cells))  # Equal cells share their memory.
    if len(lowered := {cell.casefold(): cell for cell in shared}) < len(shared):
        odd = next(cell for cell in shared if lowered[cell.casefold()] != cell)
        twins = f"{quoted(odd)} and {quoted(lowered[odd.casefold()])}"
        warnings.warn(f"the table's {twins} count as different feedback", PegwiseWarning, 2)
    return secrets, rows


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows that are not blank, each with its line and without empty cells at its end."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells
    except csv.Error as error:
        raise UnreadableError(f"line {reader.line_num}: {error}") from None
