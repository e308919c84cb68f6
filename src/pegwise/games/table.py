"""Any game, as a table of its feedback."""

import struct
import sys
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

from ..arguments import as_list, as_text, one_of
from ..errors import LimitError, OptionError, UnreadableError, quoted
from .forms import Table
from .listed import MAX_CODES, WIN, ListedRules, require_small, text_feedbacks, typecode_for
from .rules import Rules

MAX_STORED_BYTES = 1 << 26
"""Of a table that a file must hold."""
MAX_FEEDBACKS = 3**10
MAX_TEXT = 60
"""The characters of a code, or of a feedback."""
TABLE_MODES = ("normal", "strict")


class TableRules(ListedRules):
    """`table` has, for each of `columns` in turn, the index into `texts` that every guess gets."""

    kind = "table"
    title = "a custom game"
    length = 1
    feedback_help = "The feedback comes from the game's table."

    def __init__(
        self,
        names: Sequence[str],
        secrets: Sequence[int],
        texts: Sequence[str],
        table: "array[int]",
        mode: str,
    ) -> None:
        super().__init__(tuple(names), secrets, mode)
        self.feedbacks, self._table = text_feedbacks(texts), table
        self.has_fixed_mode = len(names) > len(secrets)  # Only strict mode scores every guess.
        self._starts = {code: index * len(names) for index, code in enumerate(self.columns)}

    def feedback_of(self, guess: int, secret: int) -> int:
        return self._table[self._starts[secret] + guess]

    def can_be_scored(self, code: int) -> bool:
        return code in self._starts

    def engine_form(self) -> Table:
        return Table(list(self.columns), self._table)

    def to_json(self) -> dict[str, object]:
        return table_json(self)

    def arguments(self) -> tuple[object, ...]:
        return self.mode, self.names, tuple(self.secrets), self.feedbacks, self._table

    def __str__(self) -> str:
        mode = "" if self.mode == "normal" else f", {self.mode} mode"
        return f"{self.title} ({len(self.secrets):,} secrets, {len(self.guesses):,} guesses){mode}"


def tabulated(
    secrets: Iterable[str],
    score: Callable[[str, str], object],
    guesses: Iterable[str] | None = None,
    mode: str = "normal",
) -> tuple[list[str], range, list[str], "array[int]", str]:
    """Return the arguments of `TableRules` for a function, which is called once for each pair."""
    one_of("the mode of a table", mode, TABLE_MODES)
    hidden = checked_names(secrets, "secret")
    asked = hidden if guesses is None else checked_names(guesses, "guess")
    if not callable(score):
        raise OptionError(f"score must be a function of a guess and a secret, not {quoted(score)}")
    return filled(hidden, asked, lambda names, secret: [score(g, secret) for g in names], mode)


def extended(table: "array[int]", more: Sequence[int], kinds: int) -> "array[int]":
    """Return a table with more entries, of which there are now so many kinds."""
    if kinds > MAX_FEEDBACKS:
        raise LimitError(f"a game may have at most {MAX_FEEDBACKS:,} kinds of feedback")
    if table.typecode != typecode_for(kinds):
        table = array(typecode_for(kinds), table)
    table.frombytes(struct.pack(f"{len(more)}{table.typecode}", *more))  # Quicker than `extend`.
    return table


def filled(
    hidden: list[str],
    asked: list[str],
    column_of: Callable[[list[str], str], list[object]],
    mode: str,
) -> tuple[list[str], range, list[str], "array[int]", str]:
    """Do as `tabulated` does, with a function that scores all the guesses against one secret."""
    names = list(dict.fromkeys(hidden + asked))
    columns = names if mode == "strict" else hidden
    what = f"a game of {len(hidden):,} secrets and {len(names):,} guesses"
    require_small(what, len(columns) * len(names), MAX_STORED_BYTES)

    numbers, table, diagonal = _Numbering(), array("B"), []
    for code, secret in enumerate(columns):
        column = column_of(names, secret)
        diagonal.append(as_text(_written(column.pop(code))).strip())
        try:
            found = list(map(numbers.__getitem__, map(_written, column)))
        except UnreadableError as error:
            raise UnreadableError(f"against the secret {quoted(secret)}: {error}") from None
        found.insert(code, 0)
        table = extended(table, found, len(numbers.of_text) + 1)
    texts = [*numbers.of_text, _winning_text(diagonal, numbers.of_text)]
    for code in range(len(columns)):
        table[code * len(names) + code] = len(texts) - 1
    if texts[:-1] == ["None"]:
        raise OptionError("score returned None for every pair; does it lack a return?")
    require_small(what, len(table) * table.itemsize, MAX_STORED_BYTES)
    _require_distinguishable(names, len(hidden), set(asked), table)
    return names, range(len(hidden)), texts, table, mode


def table_json(rules: Rules) -> dict[str, object]:
    """Return any tabulated game as its table. docs/formats.md describes the keys."""
    require_small(f"a file for {rules}", rules.table_bytes, MAX_STORED_BYTES)
    form, count = rules.engine_form(), rules.guesses.size
    assert isinstance(form, Table)
    starts = range(0, len(form.feedback), count)
    return {
        "kind": "table",
        "mode": rules.mode,
        "guesses": list(map(rules.decode, rules.guesses)),
        "secrets": list(map(rules.decode, rules.secrets)),
        "feedbacks": list(map(str, rules.feedbacks)),
        "table": [bytes(_big_endian(form.feedback[at : at + count])).hex() for at in starts],
    }


def from_json(stored: Mapping[str, Any]) -> TableRules:
    """Return the game that `table_json` described."""
    mode = one_of("the mode of a table", stored["mode"], TABLE_MODES)
    names, texts = (
        checked_names(stored["guesses"], "guess"),
        checked_names(stored["feedbacks"], "feedback"),
    )
    hidden = checked_names(stored["secrets"], "secret")
    wanted = set(hidden)
    secrets = [code for code, name in enumerate(names) if name in wanted]
    if [names[code] for code in secrets] != hidden or len(texts) > MAX_FEEDBACKS:
        raise UnreadableError('"secrets" must be among "guesses", in the same order')
    columns = range(len(names)) if mode == "strict" else secrets
    lines, table = as_list(stored["table"], MAX_CODES, "strings"), array(typecode_for(len(texts)))
    if len(lines) != len(columns):
        raise UnreadableError(f'in {mode} mode, "table" must have {len(columns):,} strings')
    win = len(texts) - 1
    for code, line in zip(columns, lines, strict=True):
        try:
            column = _big_endian(array(table.typecode, bytes.fromhex(as_text(line))))
        except ValueError:
            column = table[:0]
        if len(column) != len(names) or max(column) > win or column.count(win) != 1:
            raise UnreadableError(f'the string of {quoted(names[code])} in "table" is damaged')
        if column[code] != win:
            raise UnreadableError(f"in the table, another guess wins against {quoted(names[code])}")
        table.extend(column)
    return TableRules(names, secrets, texts, table, mode)


class _Numbering(dict[str, int]):
    """Numbers what a function returned, in the order in which each text first comes."""

    def __init__(self) -> None:
        self.of_text: dict[str, int] = {}

    def __missing__(self, returned: str) -> int:
        number = self.of_text.setdefault(_checked(returned, "feedback"), len(self.of_text))
        self[returned] = number
        return number


def _written(returned: object) -> str:
    """Return feedback as text that is the same for equal values, or empty if it has none."""
    if type(returned) is str:
        return returned
    if isinstance(returned, set | frozenset):
        return f"{{{', '.join(sorted(map(repr, returned)))}}}"  # Their own order is by chance.
    if type(returned).__str__ is object.__str__ and " at 0x" in repr(returned):
        raise UnreadableError(f"score returned a {type(returned).__name__}, which has no text")
    return str(returned)


def _checked(value: object, noun: str) -> str:
    if not isinstance(value, str):
        raise UnreadableError(f"each {noun} must be a string, not {quoted(value)}; use str()")
    text = as_text(value).strip()
    if not 0 < len(text) <= MAX_TEXT or not text.isprintable():
        raise UnreadableError(
            f"each {noun} must be 1 to {MAX_TEXT} printable characters, not {quoted(value)}"
        )
    return text


def checked_names(values: Iterable[str], noun: str) -> list[str]:
    """Return the names of codes or of feedback, if they can be told apart and printed."""
    names = [_checked(value, noun) for value in as_list(values, MAX_CODES, f"{noun} names")]
    if not names:
        raise OptionError(f"a game needs at least one {noun}")
    (name, times), *_ = Counter(names).most_common(1)
    if times > 1:
        raise OptionError(f"the {noun} {quoted(name)} is listed twice; nothing tells the two apart")
    return names


def _winning_text(diagonal: Sequence[str], losing: Mapping[str, int]) -> str:
    """Return the rule's own word for a win, if it has one that means nothing else."""
    own = diagonal[0]
    if len(set(diagonal)) == 1 and 0 < len(own) <= MAX_TEXT and own.isprintable():
        candidates = [own]
    else:
        candidates = []
    candidates += [WIN, *(f"{WIN}-{number}" for number in range(2, len(losing) + 3))]
    return next(text for text in candidates if text not in losing)


def _require_distinguishable(
    names: Sequence[str], secrets: int, asked: set[str], table: "array[int]"
) -> None:
    """Refuse guesses that leave two secrets alike. A secret among them differs by winning."""
    is_asked, seen = [name in asked for name in names], dict[tuple[int, ...], str]()
    for code, secret in enumerate(names[:secrets]):
        if secret not in asked:
            column = table[code * len(names) : (code + 1) * len(names)]
            if (twin := seen.setdefault(tuple(compress(column, is_asked)), secret)) != secret:
                raise OptionError(
                    f"no guess tells the secrets {quoted(twin)} and {quoted(secret)} apart;"
                    " add one of them to the guesses"
                )


def _big_endian(items: "array[int]") -> "array[int]":
    if sys.byteorder == "little":
        items.byteswap()
    return items
