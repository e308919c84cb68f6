"""Users' files: compressed or not, in any Unicode encoding, and written whole or not at all."""

import codecs
import gzip
import io
import json
import os
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain
from stat import S_ISDIR, S_ISREG
from typing import IO, TypeAlias, cast

from .errors import LimitError, OptionError, UnreadableError, quoted
from .resources import format_size

Path: TypeAlias = str | os.PathLike[str]


def name_of(path: Path) -> str:
    """Return a path as text, and refuse what cannot name a file. `open` would take a number."""
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    with suppress(UnicodeError):
        if isinstance(name, str) and b"\0" not in os.fsencode(name):
            return name
    raise OptionError(f"expected the name of a file, not {quoted(path)}")


def label(path: Path) -> str:
    """Name a file in a one-line message."""
    name = name_of(path)
    return name if 0 < len(name) <= 500 and name.isprintable() else quoted(name, 200)


def suffix_of(path: Path) -> str:
    """Return the suffix that tells a file's format, in lower case and without any `.gz`."""
    return os.path.splitext(name_of(path).lower().removesuffix(".gz"))[1]


@contextmanager
def reading(path: Path, *, dash_is_stdin: bool = False) -> Iterator[IO[bytes]]:
    """Open a file, uncompressing it if need be. Any failure to read it is an UnreadableError."""
    try:
        is_stdin = dash_is_stdin and path == "-"
        with open(0 if is_stdin else name_of(path), "rb", closefd=not is_stdin) as file:
            if file.peek(2).startswith(b"\x1f\x8b"):
                with gzip.GzipFile(fileobj=file) as unzipped:
                    yield cast("IO[bytes]", unzipped)
            else:
                yield file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadableError(f"{label(path)}: the compressed data is cut off or damaged") from None
    except OSError as error:
        raise UnreadableError(f"cannot read {label(path)}: {error.strerror}") from None


def read_text(path: Path, most: int) -> str:
    """Return a text file of at most `most` characters, with Unix line ends."""
    text = ""
    for piece in _pieces(path, most, lambda file: file.read(1 << 20)):
        text += piece  # It grows in place, where joining would hold it twice.
    return text


def text_lines(path: Path, most: int) -> Iterator[str]:
    """Yield the lines of such a file."""
    return _pieces(path, most, lambda file: file.readline(most + 1))


def _pieces(path: Path, most: int, read: Callable[[IO[str]], str]) -> Iterator[str]:
    with reading(path) as file:
        encoding = json.detect_encoding(cast("io.BufferedReader", file).peek(4))
        text, size, line = io.TextIOWrapper(file, encoding, "surrogateescape"), 0, 1
        try:
            while piece := read(text):
                if (size := size + len(piece)) > most:
                    raise LimitError(
                        f"{label(path)} is larger than the limit of {format_size(most)}"
                    )
                if "\0" in piece:
                    raise UnreadableError(
                        f"{label(path)} is not a text file; save it as text or CSV"
                    )
                piece.encode()  # A byte that is not UTF-8 has become a surrogate, which fails.
                line += piece.count("\n")
                yield piece
        except UnicodeError as error:
            line += (
                piece.count("\n", 0, error.start) if isinstance(error, UnicodeEncodeError) else 0
            )
            raise UnreadableError(
                f"{label(path)}, line {line}: not UTF-8; save it as UTF-8"
            ) from None


def lines_as_they_come(path: Path, most: int) -> Iterator[list[tuple[int, str | None]]]:
    """Yield the lines of a file, or of stdin for "-", in lists of all that are there to be read.

    Each comes with its number, and blank ones are left out. One of over `most` characters is None.
    """
    with reading(path, dash_is_stdin=True) as file:
        chunks = iter(partial(cast("io.BufferedIOBase", file).read1, 1 << 20), b"")
        first = next(chunks, b"")
        texts = codecs.iterdecode(chain([first], chunks), json.detect_encoding(first), "replace")
        number, rest = 1, ""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for text in map(newlines.decode, chain(texts, ["\n"])):
            *lines, rest = (rest + text).split("\n")
            rest = rest[: most + 1]
            numbered = list(enumerate(lines, number))
            number += len(lines)
            yield [(n, None if len(line) > most else line) for n, line in numbered if line.strip()]


def require_writable(path: Path) -> None:
    """Fail now, not after a long job, if a file could not be saved here."""
    try:
        _check_place(target := os.path.realpath(name_of(path)))
        with suppress(FileExistsError):  # Only the file system knows which names it takes.
            open(target, "xb").close()
            os.remove(target)
    except OSError as error:
        raise OptionError(f"cannot write {label(path)}: {error.strerror}") from None


def _check_place(target: str) -> None:
    folder = os.path.dirname(target)
    if not os.path.isdir(folder):
        raise OSError(0, "its folder does not exist")
    with suppress(FileNotFoundError):
        if not S_ISREG(mode := os.stat(target).st_mode):
            raise OSError(0, "it is a folder" if S_ISDIR(mode) else "it is not a regular file")
    if not os.access(folder, os.W_OK):
        raise OSError(0, "permission denied")


def require_distinct(output: Path, others: Mapping[str, Path | None]) -> None:
    """Refuse to write a result over a file that its job uses. `others` has those by their role."""

    def identity(path: Path) -> object:
        try:
            found = os.stat(name_of(path))
        except OSError:
            return os.path.normcase(os.path.realpath(path))
        return found.st_dev, found.st_ino

    for role, path in others.items():
        if path is not None and identity(path) == identity(output):
            raise OptionError(f"{label(output)} cannot be both the output and {role}")


@contextmanager
def writing(path: Path) -> Iterator[IO[str]]:
    """Write UTF-8 text, compressed if the name ends in `.gz`. It replaces `path` only if whole.

    A whole file that cannot take that place is kept under another name, which the error tells.
    """
    target, is_zipped = os.path.realpath(name_of(path)), name_of(path).lower().endswith(".gz")
    folder = os.path.dirname(target)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        from tempfile import gettempdir

        folder = gettempdir()
    suffix = suffix_of(path) if suffix_of(path)[1:].isalnum() else ""
    spare = os.path.join(folder, f"pegwise-{os.urandom(8).hex()}{suffix[:8]}{'.gz' * is_zipped}")
    unfinished, kept = f"{spare}.part", ""
    try:
        with open(unfinished, "xb") as file, _as_text(file, is_zipped) as text:
            yield text
        try:
            _check_place(target)
            with suppress(FileNotFoundError):
                os.chmod(unfinished, os.stat(target).st_mode)
            os.replace(unfinished, target)
        except OSError:
            os.replace(unfinished, spare)
            kept = f"; the result is kept in {label(spare)}"
            raise
    except OSError as error:
        raise OptionError(f"cannot write {label(path)}: {error.strerror}{kept}") from None
    finally:
        with suppress(OSError):
            os.remove(unfinished)


@contextmanager
def _as_text(file: IO[bytes], is_zipped: bool) -> Iterator[IO[str]]:
    """Yield text that goes into a file, and is on the disk afterwards."""
    with ExitStack() as stack:
        sink = file
        if is_zipped:
            zipped = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
            sink = cast("IO[bytes]", stack.enter_context(zipped))
        text = io.TextIOWrapper(sink, encoding="utf-8", newline="\n")
        stack.callback(text.detach)
        yield text
    file.flush()
    os.fsync(file.fileno())
