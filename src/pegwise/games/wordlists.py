"""Sorting the entries of a list into words and others. None is left out without a message."""

import shlex
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse, islice

from ..arguments import as_text
from ..errors import OptionError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label
from .letters import Spelling, all_at_once, may_be_in_words

BATCH, MOST_SIGNS = 1 << 13, 40


def checked(words: Iterable[str], length: int | None, spelling: Spelling) -> list[str]:
    """Return words that a program gave, as they are shown. They may hold nothing else."""
    entries = [as_text(text).strip() for text in words]
    is_plain = (joined := "".join(entries)).isascii() and joined.isalpha() and joined.islower()
    sizes = set(map(len, entries))
    if is_plain and sizes == {length or min(sizes)} and all(sizes):
        return entries  # Such as the built-in lists, which should load quickly.
    for entry in filterfalse(spelling.letters_of, filterfalse(str.isalpha, entries)):
        lacks = spelling.lacks(entry) if spelling.alphabet else ""
        why = f": the alphabet lacks {lacks}" if lacks else ""
        number = entries.index(entry) + 1
        raise UnreadableError(f"item {number} of the list, {quoted(entry)}, is not a word{why}")
    return _sorted_out(entries, length, spelling, "the list")[0]


def read(path: Path, length: int | None, spelling: Spelling) -> list[str]:
    """Return a file's words of one length, as they are shown. A warning says what was left out."""
    from ..reading.columns import codes_in, naming, split_name, weighing

    with naming(split_name(path)[0]):
        entries, table = codes_in(path, spelling.size_of, "words")
        words, left_out = _sorted_out(entries, length, spelling, "it")
    notes = table.doubts
    if left_out := table.left_out + left_out:
        notes.append(f"left out {', '.join(left_out)}")
    if weighing(table):
        notes.append("its numbers do not make a word likelier unless --weights names the file")
    if "ı" in "".join(words) and spelling.fold("I") != spelling.fold("ı"):
        notes.append("it has the Turkish ı, but I is read as i; to change that, add --same I=ı,İ=i")
    if notes:
        warnings.warn(f"{label(path)}: {'; '.join(notes)}", PegwiseWarning, stacklevel=4)
    return words


def _sorted_out(
    given: Iterable[str], length: int | None, spelling: Spelling, name: str
) -> tuple[list[str], list[str]]:
    """Return the words, and a count of each kind of entry that is not among them."""
    entries, others, total, given = Counter[str](), Counter[str](), 0, iter(given)
    while batch := list(islice(given, BATCH)):  # It keeps no repeat, and no word of another length.
        total += len(batch)
        entries.update(
            batch if length is None else [e for e in batch if len(e) == length or not e.isalpha()]
        )
    for entry in list(filterfalse(str.isalpha, entries)):
        if not (size := spelling.size_of(entry)):
            others[entry] = entries.pop(entry)
        elif length not in (None, size):
            del entries[entry]
    words = list(dict.fromkeys(all_at_once(spelling.show, entries))) if entries else []
    lacks = spelling.lacks("".join(others)) if spelling.alphabet else ""
    if not words:
        signs = "".join(sorted({c for entry in others for c in entry if not c.isalpha()}))
        is_even = (
            len(set(map(len, others))) == 1
            and len(signs) <= MOST_SIGNS
            and all(map(may_be_in_words, signs))
        )
        hint = f"; if signs belong to its words, add --alphabet={shlex.quote(signs)}" * is_even
        wanted = f" of {length} letters" if length else ""
        raise OptionError(
            f"{name} has no words{wanted}{f'; --alphabet lacks {lacks}' if lacks else hint}"
        )
    by_size = dict(
        zip(
            map(len if "".join(words).isalpha() else spelling.size_of, reversed(words)),
            reversed(words),
            strict=True,
        )
    )
    examples = [f"{quoted(word)} of {size} letters" for size, word in by_size.items()]
    if len(by_size) > 1:
        raise UnreadableError(
            f"{name} mixes lengths, with {examples[0]} and {examples[1]}; pick one with --length"
        )
    why = f"--alphabet lacks {lacks}" if lacks else f"such as {quoted(next(iter(others), ''))}"
    kinds = [
        (total - entries.total() - others.total(), "word", " of another length"),
        (entries.total() - len(words), "duplicate", ""),
        (others.total(), "non-word", f" ({why})"),
    ]
    return words, [f"{n:,} {noun}{'s' * (n > 1)}{more}" for n, noun, more in kinds if n]
