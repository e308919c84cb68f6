"""Checks of the values that programs pass in. Each error names the value."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import index
from typing import Any, TypeVar

from .errors import LimitError, OptionError, PegwiseError, UnreadableError, quoted

Item = TypeVar("Item")
Result = TypeVar("Result")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Return `value` if it is an integer in the range; else raise an error that names it."""
    try:
        number = index(None if isinstance(value, bool) else value)  # type: ignore[arg-type]
    except TypeError:
        raise OptionError(f"{name} must be a whole number, not {quoted(value)}") from None
    if not least <= number <= most:
        shown = number if abs(number) < 10**30 else "a number that large"
        raise OptionError(f"{name} must be from {least} to {most:,}, not {shown}")
    return number


def as_flag(name: str, value: object) -> bool:
    """Return whether a value is true, and refuse one that cannot say, as an array cannot."""
    try:
        return bool(value)
    except ValueError:
        raise OptionError(f"{name} must be true or false, not {quoted(value)}") from None


def one_of(name: str, value: object, choices: tuple[str, ...]) -> str:
    """Return `value` if it is one of `choices`; else raise an error that lists them."""
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}; not {quoted(value)}")
    return value


def numbered(noun: str, read: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Read each item. An error then says which one it is about, as in "row 2: ..."."""
    for number, item in enumerate(items, 1):
        try:
            result = read(item)
        except PegwiseError as error:
            raise type(error)(f"{noun} {number}: {error}") from None
        yield result


def as_iterable(values: Iterable[Item], what: str) -> Iterable[Item]:
    """Return the items that a program gave, and refuse text or a single value."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise UnreadableError(f"expected a list of {what}, not {quoted(values)}")
    return values


def as_list(values: Iterable[Item], most: int, what: str) -> list[Item]:
    """Return the items that a program gave, without reading more than may be given."""
    if len(items := list(islice(as_iterable(values, what), most + 1))) > most:
        raise LimitError(f"there may be at most {most:,} {what}")
    return items


def as_pair(row: object) -> tuple[Any, Any]:
    """Return a row that a program gave, and refuse anything but a guess with its feedback."""
    if isinstance(row, str) or not isinstance(row, Sequence) or len(row) != 2:
        raise UnreadableError(f"expected a guess and its feedback, not {quoted(row)}")
    return row[0], row[1]


def as_text(value: object) -> str:
    """Return text with its accents composed, and refuse anything that is not text."""
    if not isinstance(value, str):
        raise UnreadableError(f"expected text, not {quoted(value)}")
    if value.isascii():
        return value
    from unicodedata import normalize

    return normalize("NFC", value)
