"""A tree as JSON, which holds its game too. docs/formats.md describes it."""

import json
from collections.abc import Iterator

from ...errors import LimitError, UnreadableError, quoted
from ...games import catalog
from ...games.rules import MAX_GUESSES
from ..outline import Outline
from .base import Format, Unverified

FORMAT = "pegwise-strategy"
NEWEST_VERSION = 4

_as_json = json.JSONEncoder(ensure_ascii=False).encode


def _write(tree: Outline) -> Iterator[str]:
    rules = tree.rules
    head = {"format": FORMAT, "version": rules.file_version, "game": rules.to_json()}
    if tree.rows:
        head["history"] = [[guess, str(feedback)] for guess, feedback in rules.history(tree.rows)]
    if tree.excluded:
        head["version"] = max(2, rules.file_version)
        head["exclude"] = list(map(rules.decode, sorted(tree.excluded)))
    yield _as_json(head)[:-1] + ', "tree":\n'
    yield from nested_nodes(tree, indented=True)
    yield "}\n"


def nested_nodes(tree: Outline, *, indented: bool) -> Iterator[str]:
    """Yield the nested nodes as JSON, on one line or with a line for each."""
    previous = 0
    for level, feedback, guess, _ in tree.steps():
        if level:
            yield ', "next": {' if level > previous else "}" * (2 * (previous - level) + 1) + ","
            yield ("\n" + " " * level) * indented + f"{_as_json(feedback)}: "
        yield f'{{"guess": {_as_json(guess)}'
        previous = level
    yield "}" * (2 * previous + 1)


def _read(text: str) -> Unverified:
    foreign = UnreadableError(f'not a strategy file, which is JSON with "format": "{FORMAT}"')
    if not text.lstrip().startswith("{"):
        raise foreign
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if FORMAT not in text:
            raise foreign from None
        raise UnreadableError(
            f"line {error.lineno}: the JSON is cut off or damaged ({error.msg.lower()})"
        ) from None
    except RecursionError:
        raise LimitError(f"nested more deeply than the limit of {MAX_GUESSES} guesses") from None
    except UnreadableError:
        raise
    except ValueError:
        raise UnreadableError("it holds a number too long to read") from None
    if document.get("format") != FORMAT:
        raise foreign
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= NEWEST_VERSION:
        newer = "; upgrade pegwise" if isinstance(version, int) and version > NEWEST_VERSION else ""
        raise UnreadableError(
            f"it has format version {quoted(version)},"
            f" and this pegwise reads up to {NEWEST_VERSION}{newer}"
        )
    return Unverified(
        catalog.from_json(document.get("game")),
        document.get("history", []),
        document.get("tree"),
        document.get("exclude", ()) if version > 1 else (),
    )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise UnreadableError("an object has the same key twice")
    return found


JSON = Format(_write, _read, sign=r"\A\s*\{")
