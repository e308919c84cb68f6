"""Print src/pegwise/strategies/book.py, from the engine's own search."""

from pegwise import Pegs
from pegwise.engine import engine_for
from pegwise.engine.interface import State, branches, keep_going, start
from pegwise.games.game import rules_of
from pegwise.strategies.auto import classic_guess

HEAD = '''"""`auto`'s first two moves in the classic game, stored for a quick start.

scripts/make_book.py writes this file, and a test runs it again. Codes are packed, colors from 0.
"""
'''


def main() -> None:
    """Search the start, and the position after each feedback."""
    engine = engine_for(rules_of(Pegs(4, 6)))

    def best(state: State) -> int:
        guess = classic_guess(engine, state, keep_going)
        assert guess is not None
        return guess

    opener = best(start(engine))
    print(f"{HEAD}\nOPENER = 0x{opener:04X}\n\nSECOND_GUESSES = {{")
    for feedback, state in branches(engine, start(engine), opener).items():
        print(f"    {feedback}: 0x{best(state):04X},  # {engine.rules.feedbacks[feedback]}")
    print("}")


if __name__ == "__main__":
    main()
