"""Play 200 games at once against `pegwise serve` on loopback, without and then with hints running.

Usage: python bench/load.py
"""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Event
from typing import Any

PLAYERS, GUESSES, LONGEST_PAUSE = 200, 12, 1.0
HINT_ASKERS, MOST_HINTS = 4, 500


def call(connection: HTTPConnection, path: str, body: object = None) -> Any:
    """Make one request, which must succeed."""
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
    connection.request(method, f"/api/{path}", data, {"Content-Type": "application/json"})
    response = connection.getresponse()
    reply = json.load(response)
    if response.status != 200:
        raise RuntimeError(f"{path}: {response.status} {reply}")
    return reply


def play(port: int, seed: int) -> list[float]:
    """Play one game, with pauses, and return the time that each guess took."""
    rng, seconds = random.Random(seed), []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        game = call(connection, "games", {"secret": "6666"})["id"]
        for row in range(1, GUESSES + 1):
            time.sleep(rng.random() * LONGEST_PAUSE)
            guess, started = "".join(rng.choices("12345", k=4)), time.perf_counter()
            call(connection, f"games/{game}/guesses", {"guess": guess, "row": row})
            seconds.append(time.perf_counter() - started)
    return seconds


def ask_for_hints(port: int, stop: Event) -> int:
    """Ask for one hint on 12x16 after another, and return how many were given."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        game, hints = call(connection, "games", {"game": "12x16", "seed": 1})["id"], 0
        call(connection, f"games/{game}/guesses", {"guess": "112233445566"})
        while not stop.is_set() and hints < MOST_HINTS:
            call(connection, f"games/{game}/hint")
            hints += 1
    return hints


def slow_guess(port: int, askers: int) -> float:
    """Run the games, print their figures, and return the 95th percentile of a guess's time."""
    stop = Event()
    with ThreadPoolExecutor(PLAYERS + askers) as pool:
        asking = [pool.submit(ask_for_hints, port, stop) for _ in range(askers)]
        try:
            games = list(pool.map(play, [port] * PLAYERS, range(PLAYERS)))
        finally:
            stop.set()
    seconds = [each for game in games for each in game]
    slow = statistics.quantiles(seconds, n=20)[-1]
    print(
        f"{len(seconds)} guesses and {sum(asked.result() for asked in asking)} hints, no errors:"
        f" median {1000 * statistics.median(seconds):.1f} ms, 95th percentile {1000 * slow:.1f} ms"
    )
    return slow


def main() -> None:
    """Start a server of our own, and measure it."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pegwise", "serve", "--port", "0", "--db", f"{folder}/db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
                quiet, busy = slow_guess(port, 0), slow_guess(port, HINT_ASKERS)
            finally:
                server.terminate()
    print(f"ratio at the 95th percentile: {busy / quiet:.2f}")


if __name__ == "__main__":
    main()
