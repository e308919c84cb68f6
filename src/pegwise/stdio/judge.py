"""Refereeing any program that speaks the line protocol: one process a game, several at once."""

import os
import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..arguments import as_text
from ..errors import LimitError, PegwiseError, quoted
from ..games.setup import SEPARATOR
from ..jobs.job import Job, Worker
from ..jobs.scheduler import run_each
from ..jobs.threads import Threads
from ..positions.boards import Boards
from ..positions.codemakers import Adversary, Codemaker, Secrets
from .program import FoulError, HungError, Program, kill_strays

MAX_GAMES = 1_000_000
BOARDS_SAMPLE = 100
"""The games of several boards, unless a sample is given."""
MAX_HANGS = 3
"""The judge stops after this many timeouts, since a program that hangs would take hours to fail."""


class Terms(NamedTuple):
    """What a program is held to."""

    start: Boards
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


def choose_codemakers(start: Boards, sample: int | None, seed: int) -> Sequence[Codemaker]:
    """Return that of each game: all the secrets there are, or a random sample, or the adversary."""
    if (belief := start[0].belief).is_adversarial:
        return [Adversary()]
    rng, boards = random.Random(seed), len(start)
    everything = start[0].state.secrets if belief.excluded else start.rules.secrets
    games = (size := len(everything)) ** boards
    if (count := min(games, sample or (games if boards == 1 else BOARDS_SAMPLE))) > MAX_GAMES:
        raise LimitError(
            f"{count:,} games are more than the limit of {MAX_GAMES:,}; play fewer with --sample"
        )
    if games > sys.maxsize:  # Too many for `sample`, and for any to come twice.
        drawn = [rng.choices(range(size), k=boards) for _ in range(count)]
    else:
        numbers = sorted(rng.sample(range(games), count))
        drawn = [[n // size**board % size for board in range(boards)] for n in numbers]
    return [Secrets(tuple(map(everything.__getitem__, indices))) for indices in drawn]


def judge(
    command: Sequence[str],
    terms: Terms,
    makers: Sequence[Codemaker],
    threads: int,
    progress: Callable[[int], None],
) -> Verdict:
    """Play a program against each codemaker."""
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
                return index, _referee(program, terms, makers[index])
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
                played = takewhile(lambda _: hangs < MAX_HANGS, range(len(makers)))
                run_each(pool, (Job(play, (index,)) for index in played), record)
            finally:
                stopping = True
                for program in running.copy():
                    program.kill()
    finally:
        kill_strays(run_mark)
    return Verdict(
        planned=len(makers),
        games=lengths.total() + len(failures),
        distribution=[lengths[n] for n in range(1, max(lengths, default=0) + 1)],
        failures=[failures[index] for index in sorted(failures)],
    )


def _referee(program: Program, terms: Terms, maker: Codemaker) -> Outcome:
    boards, rules, foul = terms.start, terms.start.rules, None
    transcript: list[tuple[str, str | None]] = []
    try:
        while boards.open:
            if len(boards.rows) == terms.max_guesses:
                cap = terms.max_guesses
                raise FoulError(f"too many guesses: no win within {cap}; --max-guesses allows more")
            line = program.read_line(terms.timeout).rstrip(" \t\r")
            transcript.append((line[:200], None))
            boards = maker.answer(boards, _legal_guess(boards, line))
            reply = SEPARATOR.join(map(rules.reply_line, boards.feedbacks))
            transcript[-1] = (line, reply)
            program.write_line(reply)
        program.expect_exit(terms.timeout)
    except FoulError as error:
        foul = error
    return Outcome(
        secret=SEPARATOR.join(map(rules.decode, maker.revealed(boards))),
        reason=str(foul) if foul else "",
        transcript=transcript,
        stderr=program.last_words() if foul else "",
        hung=isinstance(foul, HungError),
    )


def _legal_guess(boards: Boards, line: str) -> int:
    rules = boards.rules
    try:
        guess = rules.encode_guess(line)
        rules.require_legal(boards.rows, guess)
    except PegwiseError as error:
        raise FoulError(f"illegal guess: {error}") from None
    if as_text(line).casefold() != rules.guess_line(guess).casefold():
        raise FoulError(
            f"illegal guess: {quoted(line)} must be written {rules.guess_line(guess)!r}"
        )
    return guess
