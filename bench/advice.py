"""Follow `assist --game wordle` against every real answer. Usage: advice.py [hard]

It needs the lists in the folder that PEGWISE_WORDLE_LISTS names.
"""

import os
import sys
import time
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

import pegwise

LISTS = {"answers-2315.txt": "guesses-12972.txt", "answers-3158.txt": "guesses-14855.txt"}
ROWS = 6

game = pegwise.game("wordle", mode=sys.argv[1] if sys.argv[1:] else "normal")
KNOWN = {each.secret for each in pegwise.assist(game, top=0, candidates=None).chances}
seconds: list[float] = []


@cache
def advise(rows: tuple[tuple[str, str], ...]) -> pegwise.Advice:
    """Return the advice after some rows, and note its time."""
    started = time.process_time()
    advice = pegwise.assist(game, rows, top=1)
    seconds.append(time.process_time() - started)
    return advice


def play(secret: str, real: pegwise.Game) -> Counter[str]:
    """Play one game, and count what happens in it."""
    rows: tuple[tuple[str, str], ...] = ()
    seen: Counter[str] = Counter({"not won within six": 1})
    while len(rows) < ROWS and (advice := advise(rows)).suggestions:
        guess = advice.suggestions[0].guess
        if advice.in_dictionary == 1 and advice.chances[0].secret != secret:
            answer = "a known" if secret in KNOWN else "an unknown"
            seen[f"wrongly names one word, for {answer} answer"] = 1
        if guess not in real.guesses:
            seen["suggests a word that is refused"] = 1
        rows += ((guess, str(pegwise.Words([guess, secret]).score(guess, secret))),)
        if guess == secret:
            seen.update({"not won within six": -1, "won": 1, "guesses": len(rows)})
            break
    return seen


def main(folder: Path) -> None:
    """Print the figures for each list."""
    warnings.simplefilter("ignore", pegwise.PegwiseWarning)
    for answers, guesses in LISTS.items():
        real = pegwise.Words(folder / answers, folder / guesses)
        seen = sum((play(secret, real) for secret in real.secrets), Counter[str]())
        mean = seen.pop("guesses") / seen.pop("won")
        print(f"{answers}: mean {mean:.3f} in the games won; games in which it: {dict(seen)}")
    opener = advise(()).suggestions[0].guess
    print(f"opener {opener}; {len(seconds):,} moves, the slowest {max(seconds):.2f} CPU seconds")


if __name__ == "__main__":
    main(Path(os.environ["PEGWISE_WORDLE_LISTS"]))
