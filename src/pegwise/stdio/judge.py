"""Refereeing any program that speaks the line protocol: one process a game, several at once."""

import os
import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..arguments import as_text
from ..errors import LimitError, PegwiseError, quoted
from ..games.rules import Row, Rules
from ..jobs.job import Job, Worker
from ..jobs.scheduler import run_each
from ..jobs.threads import Threads
from ..positions.situation import Situation
from .program import FoulError, HungError, Program, kill_strays

MAX_GAMES = 1_000_000
MAX_HANGS = 3
"""The judge stops after this many timeouts, since a program that hangs would take hours to fail."""


class Terms(NamedTuple):
    """What a program is held to."""

    rules: Rules
    max_guesses: int
    timeout: float


class Outcome(NamedTuple):
    """One game. `reason` says why it failed, and is empty if it did not."""

    secret: str
    reason: str
    transcript: list[tuple[str, str | None]]
    """Each line that the program printed, with the reply if it got one."""
    stderr: str
    hung: bool


class Verdict(NamedTuple):
    """All the games."""

    planned: int
    games: int
    distribution: list[int]
    """Of the games that passed, the number won on guess 1, 2 and so on."""
    failures: list[Outcome]

    @property
    def total(self) -> int:
        """The guesses of all the games that passed."""
        return sum(guesses * games for guesses, games in enumerate(self.distribution, 1))


def choose_secrets(start: Situation, sample: int | None, seed: int) -> Sequence[int]:
    """Return the indices of the secrets to play: all of them, or a random sample."""
    secrets = start.rules.secrets
    everything: Sequence[int] = range(len(secrets))
    if start.prior.excluded:
        everything = list(map(secrets.index, start.state.secrets))
    count = len(everything) if sample is None else min(sample, len(everything))
    if count > MAX_GAMES:
        raise LimitError(
            f"{count:,} games are more than the limit of {MAX_GAMES:,}; play fewer with --sample"
        )
    return sorted(random.Random(seed).sample(everything, count))


def judge(
    command: Sequence[str],
    terms: Terms,
    secrets: Sequence[int],
    threads: int,
    progress: Callable[[int], None],
) -> Verdict:
    """Play a program against the secrets with these indices."""
    run_mark = os.urandom(8).hex()
    running: set[Program] = set()
    lengths: Counter[int] = Counter()
    failures: dict[int, Outcome] = {}
    hangs = 0

    def play(_: Worker, index: int) -> tuple[int, Outcome]:
        with Program(command, f"{run_mark}-{index}.") as program:
            running.add(program)
            try:
                if stopping:
                    program.kill()
                return index, _referee(program, terms, terms.rules.secrets[index])
            finally:
                running.discard(program)

    def record(result: tuple[int, Outcome]) -> None:
        nonlocal hangs
        index, outcome = result
        hangs += outcome.hung
        if outcome.reason:
            failures[index] = outcome
        else:
            lengths[len(outcome.transcript)] += 1
        progress(lengths.total() + len(failures))

    stopping = False
    try:
        with Threads(threads) as pool:
            try:
                played = takewhile(lambda _: hangs < MAX_HANGS, secrets)
                run_each(pool, (Job(play, (index,)) for index in played), record)
            finally:
                stopping = True
                for program in running.copy():
                    program.kill()
    finally:
        kill_strays(run_mark)
    return Verdict(
        planned=len(secrets),
        games=lengths.total() + len(failures),
        distribution=[lengths[n] for n in range(1, max(lengths, default=0) + 1)],
        failures=[failures[index] for index in sorted(failures)],
    )


def _referee(program: Program, terms: Terms, secret: int) -> Outcome:
    rules, foul = terms.rules, None
    rows: list[Row] = []
    transcript: list[tuple[str, str | None]] = []
    try:
        while not rows or rows[-1][1] != rules.win:
            if len(rows) == terms.max_guesses:
                cap = terms.max_guesses
                raise FoulError(f"too many guesses: no win within {cap}; --max-guesses allows more")
            line = program.read_line(terms.timeout).rstrip(" \t\r")
            transcript.append((line[:200], None))
            guess = _legal_guess(rules, rows, line)
            rows.append((guess, rules.feedback_of(guess, secret)))
            reply = rules.reply_line(rows[-1][1])
            transcript[-1] = (line, reply)
            program.write_line(reply)
        program.expect_exit(terms.timeout)
    except FoulError as error:
        foul = error
    return Outcome(
        secret=rules.decode(secret),
        reason=str(foul) if foul else "",
        transcript=transcript,
        stderr=program.last_words() if foul else "",
        hung=isinstance(foul, HungError),
    )


def _legal_guess(rules: Rules, rows: list[Row], line: str) -> int:
    try:
        guess = rules.encode_guess(line)
        rules.require_legal(rows, guess)
    except PegwiseError as error:
        raise FoulError(f"illegal guess: {error}") from None
    if as_text(line).casefold() != rules.guess_line(guess).casefold():
        raise FoulError(
            f"illegal guess: {quoted(line)} must be written {rules.guess_line(guess)!r}"
        )
    return guess
