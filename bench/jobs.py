"""What is timed, and against what."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measure import Command

import pegwise

BIN = Path(sys.executable).parent


class Job(NamedTuple):
    """A pegwise command, the total that it must reach, and the commands that it is compared to."""

    name: str
    command: Command
    total: int | None
    others: dict[str, Command]
    runs: int = 5
    setup: Command | None = None


def cli(arguments: str) -> Command:
    """Return a `pegwise` command that prints JSON."""
    return Command([str(BIN / "pegwise"), *arguments.split(), "--json"])


def tree(game: str, strategy: str, more: str = "", threads: int = 1) -> Command:
    """Return a `pegwise tree` command."""
    return cli(f"tree --game {game} --strategy {strategy} --threads {threads} {more}")


def script(name: str, *arguments: object) -> Command:
    """Return a command that runs a script of this folder."""
    return Command([sys.executable, str(Path(__file__).with_name(name)), *map(str, arguments)])


def yardstick(folder: Path, arguments: str) -> dict[str, Command]:
    """Return a yardstick to compare to, if the yardsticks are there."""
    script = folder / "run"
    return {"yardstick": Command([str(script), *arguments.split()])} if script.exists() else {}


def all_jobs(yardsticks: Path, scratch: Path) -> Iterator[Job]:
    """Yield every job. Their files go into `scratch`."""
    yield from _solver_jobs()
    yield from _greedy_jobs(yardsticks)
    yield from _exact_jobs(yardsticks, scratch)
    yield from _proof_jobs()
    yield from _word_jobs()
    yield from _log_jobs()
    yield from _play_jobs(yardsticks)


def _solver_jobs() -> Iterator[Job]:
    game = pegwise.Pegs(4, 6)
    strategy = pegwise.build(game)
    secret = max(game.secrets, key=lambda secret: len(strategy.play(secret)))
    feedbacks = [game.score(guess, secret) for guess in strategy.play(secret)]
    replies = "".join(f"{feedback.white} {feedback.black}\n" for feedback in feedbacks)
    nothing = {"python -c pass": Command([sys.executable, "-c", "pass"])}
    yield Job("solver-game", Command([str(BIN / "pegwise-solver")], replies), None, nothing, 100)


def _greedy_jobs(yardsticks: Path) -> Iterator[Job]:
    for game, opener, total in (("5x8", "11223", 183775), ("6x6", "111234", 248146)):
        fixed = f"--opener {opener}"
        others = yardstick(yardsticks, f"greedy {game.replace('x', ' ')} {opener}")
        others |= {r: tree(game, r, fixed) for r in ("expected-size", "entropy", "most-parts")}
        yield Job(f"knuth-{game}", tree(game, "knuth", fixed), total, others)
    one, two = (tree("6x6", "knuth", "--opener 111234", threads) for threads in (1, 2))
    yield Job("knuth-6x6-two-threads", two, 248146, {"one thread": one}, 15)
    one, two = (tree("6x8", "knuth", "--opener 112234", threads) for threads in (1, 2))
    yield Job("knuth-6x8-two-threads", two, 1595582, {"one thread": one}, 3)


def _exact_jobs(yardsticks: Path, scratch: Path) -> Iterator[Job]:
    proof = scratch / "proof.jsonl.gz"
    capped = tree("4x6", "optimal", "--max-guesses 5")
    yield Job("optimal-4x6-within-5", capped, 5626, yardstick(yardsticks, "exact 4 6 5"))
    for game, total, runs in (("4x7", 11228, 7), ("5x5", 13496, 7), ("4x8", 20471, 3)):
        others = yardstick(yardsticks, f"exact {game.replace('x', ' ')}")
        others["prove"] = cli(f"prove --game {game} --threads 1 -o {proof}")
        yield Job(f"optimal-{game}", tree(game, "optimal"), total, others, runs)
    for game, total in (("4x9", 34666), ("5x6", 36721)):
        others = {"two threads": tree(game, "optimal", threads=2)}
        yield Job(f"optimal-{game}", tree(game, "optimal"), total, others, 1)
    others = {"one thread": tree("4x8", "optimal")}
    others["prove"] = cli(f"prove --game 4x8 --threads 2 -o {proof}")
    yield Job("optimal-4x8-two-threads", tree("4x8", "optimal", threads=2), 20471, others, 7)
    others = {f"{name} 4x7": c for name, c in yardstick(yardsticks, "exact 4 7").items()}
    others["--fast"] = cli(f"check --fast {proof}")
    yield Job("check-4x6", cli(f"check {proof}"), 5625, others, 3, cli(f"prove -o {proof}"))
    one, two = (script("cluster.py", "4x9", workers) for workers in (1, 2))
    others = {"one worker": one, "two threads": tree("4x9", "optimal", threads=2)}
    yield Job("optimal-4x9-two-workers", two, 34666, others, 3)
    saved = scratch / "tree.json"
    search = tree("5x8", "lookahead", f"--width 4 -o {saved}", threads=2)
    yield Job("lookahead-5x8", search, None, {"check": cli(f"check {saved}")}, 1)


def _proof_jobs() -> Iterator[Job]:
    for objective, value in (("worst", 7), ("total", 34666)):
        yield Job(f"proof-4x9-{objective}", script("proofs.py", "4x9", objective), value, {}, 1)


def _log_jobs() -> Iterator[Job]:
    logs = {"4x6": ["4x6", "--openers", "1296"], "bulls-and-cows": ["bulls-and-cows"]}
    if folder := os.environ.get("PEGWISE_WORDLE_LISTS"):
        lists = [f"{folder}/answers-3158.txt", f"{folder}/guesses-14855.txt"]
        logs["wordle"] = [*lists, "--rows", "6"]
    for name, arguments in logs.items():
        yield Job(f"review-{name}", script("logs.py", *arguments), None, {}, 1)


def _word_jobs() -> Iterator[Job]:
    yield Job("rank-50000-words", script("words.py", "rank-random", 50_000), None, {}, 1)
    if not (folder := os.environ.get("PEGWISE_WORDLE_LISTS")):
        return
    answers, guesses = Path(folder, "answers-2315.txt"), Path(folder, "guesses-12972.txt")
    lists = f"tree --answers {answers} --guesses {guesses} --threads 1 --max-guesses 6 --strategy"
    for name, options, total in (
        ("salet", "optimal --opener salet", 7920),
        ("trace", "optimal --opener trace", 7926),
        ("salet-hard", "optimal --opener salet --mode hard", 8122),
        ("lookahead", "lookahead", 7920),
    ):
        yield Job(f"wordle-{name}", cli(f"{lists} {options}"), total, {}, 3)
    everything = f"--answers {answers} --guesses {guesses} --max-guesses 6"
    others = {"the best alone": cli(f"rank {everything} --top 1")}
    yield Job("wordle-top-5", cli(f"rank {everything} --top 5"), None, others, 1)
    later = f"tree --answers {folder}/answers-3158.txt --guesses {folder}/guesses-14855.txt"
    for name, options, total in (
        ("tarse", "--opener tarse", 11219),
        ("tarse-hard", "--opener tarse --mode hard", 11627),
    ):
        exact = f"--threads 1 --max-guesses 6 --strategy optimal {options}"
        yield Job(f"wordle-later-{name}", cli(f"{later} {exact}"), total, {}, 1)
    plain = {"plain NumPy": script("words.py", "numpy-masks", guesses)}
    yield Job("wordle-masks", script("words.py", "masks", guesses), None, plain, 3)
    yield Job("wordle-rank", script("words.py", "rank", guesses), None, {}, 3)


def _play_jobs(yardsticks: Path) -> Iterator[Job]:
    scale = yardstick(yardsticks, "greedy 5 8 11223")
    moves = {"4x6": ["", "1123=1b1w"]}
    if folder := os.environ.get("PEGWISE_WORDLE_LISTS"):
        lists = f"--answers {folder}/answers-2315.txt --guesses {folder}/guesses-12972.txt"
        moves["wordle"] = [lists, f"{lists} trace=bbbbb"]
    for game, (first, second) in moves.items():
        others = {"second move": cli(f"assist {second}"), **scale}
        yield Job(f"assist-{game}", cli(f"assist {first}"), None, others)
    for game in ("5x8", "6x9", "8x12", "10x10", "12x16"):
        yield Job(f"assist-{game}", cli(f"assist --game {game}"), None, {}, 3)
        games = cli(f"simulate --game {game} --games 300 --seed 1 --threads 2")
        yield Job(f"simulate-{game}", games, None, {}, 1)
