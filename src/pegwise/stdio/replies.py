"""Reading lines of replies from a person or a program."""

import io
import sys
from typing import TextIO, cast

from ..errors import PegwiseError, UnreadableError

MAX_LINE = 4096
MAX_BLANK_LINES = 1000


class InputEndedError(PegwiseError):
    """The input ended before the game did."""

    exit_code = 1


class Replies:
    """The lines of a stream that are not blank."""

    def __init__(self, stream: TextIO | None) -> None:
        if stream is None:
            raise InputEndedError("stdin is closed")
        self.interactive = stream.isatty()
        self.line = 0
        """The number of the line that was read last, or that is missing."""
        self._stream = stream

    def read(self, prompt: str) -> str:
        """Return the next line, stripped. The prompt is shown only at a terminal."""
        for _ in range(MAX_BLANK_LINES + 1):
            if self.interactive:
                print(prompt, end="", file=sys.stderr, flush=True)
            if not self.line:
                self._choose_encoding()
            self.line += 1
            text = self._stream.readline(MAX_LINE + 1)
            if not text:
                raise InputEndedError("the input ended before the game was won")
            if len(text) > MAX_LINE:
                raise UnreadableError(f"a reply may have at most {MAX_LINE} characters")
            if text := text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").strip():
                return text
        raise UnreadableError(f"there is no reply in {MAX_BLANK_LINES} blank lines")

    def _choose_encoding(self) -> None:
        if not isinstance(self._stream, io.TextIOWrapper):
            return
        encoding = self._stream.encoding if self.interactive else "utf-8"
        piped = not self.interactive and isinstance(self._stream.buffer, io.BufferedReader)
        head = cast("io.BufferedReader", self._stream.buffer).peek(4) if piped else b""
        if not head.isascii():  # Plain replies spare the solver an import.
            from json import detect_encoding

            encoding = detect_encoding(head)
        self._stream.reconfigure(encoding=encoding, errors="replace")
