"""Prove and check the least worst case of many boards, and print a table of docs/records.md."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import pegwise

MOST_COLORS = {
    "full": {2: 16, 3: 16, 4: 12, 5: 8, 6: 5, 7: 4},
    "black": {2: 16, 3: 16, 4: 9, 5: 6, 6: 4, 7: 3},
}
"""By the feedback, and the number of pegs."""


def least_worst_case(name: str, feedback: str, folder: Path, threads: int | None) -> int | None:
    """Prove it, check the proof, and tell on stderr what that took."""
    path, started = folder / f"{name}-{feedback}-worst.jsonl.gz", time.process_time()
    pegwise.prove(pegwise.game(name, feedback=feedback), path, objective="worst", threads=threads)
    proved = time.process_time()
    claim = pegwise.check_proof(path, fast=True, threads=threads)
    times = f"prove {proved - started:.1f} s, check {time.process_time() - proved:.1f} s"
    print(f"{name}: {claim.value}; {times}, {path.stat().st_size:,} bytes", file=sys.stderr)
    return claim.value


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the proofs")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--most-codes", type=int, default=8**5, help="leave out larger boards")
    parser.add_argument("--feedback", choices=MOST_COLORS, default="full")
    options = parser.parse_args()
    most, feedback = MOST_COLORS[options.feedback], options.feedback
    columns = range(2, max(most.values()) + 1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)

        def cell(pegs: int, colors: int) -> object:
            if colors > most[pegs] or colors**pegs > options.most_codes:
                return ""
            return least_worst_case(f"{pegs}x{colors}", feedback, folder, options.threads)

        print(f"| Pegs, by colors | {' | '.join(map(str, columns))} |")
        print("|---" * (len(columns) + 1) + "|")
        for pegs in most:
            cells = " | ".join(str(cell(pegs, colors)) for colors in columns)
            print(f"| **{pegs}** | {cells} |", flush=True)
        if feedback == "full":
            bulls = least_worst_case("bulls-and-cows", feedback, folder, options.threads)
            print(f"\nFor Bulls and Cows it is {bulls}.")


if __name__ == "__main__":
    main()
