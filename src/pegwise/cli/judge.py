"""`pegwise judge`."""

from typing import Any

import click

from ..errors import OptionError
from ..games import catalog
from ..games.game import rules_of, setup_of
from ..games.rules import MAX_GUESSES, Rules
from ..games.setup import Setup
from ..positions.boards import Boards
from ..positions.situation import Situation
from ..positions.start import start_of
from ..resources import thread_count
from ..stdio.judge import Outcome, Terms, Verdict, choose_codemakers, judge
from . import shapes
from .display import print_facts, print_histogram, print_json, printable, progress_bar
from .options import boards_game_options, json_option, shared
from .sections import Sectioned

FAILURES_SHOWN = 3
MAX_TIMEOUT = 86_400


@click.command(
    "judge",
    cls=Sectioned,
    context_settings={"allow_interspersed_args": False},
    epilog="Example: pegwise judge --max-guesses 5 -- python my_solver.py",
)
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@boards_game_options
@click.option(
    "--max-guesses",
    metavar="N",
    type=click.IntRange(1, MAX_GUESSES),
    help="The guesses that a game may take. Default: the game's own rows, 6 in the classic game,"
    f" and else {MAX_GUESSES}.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    default=10.0,
    show_default=True,
    help="The time allowed for each guess, and for the exit.",
)
@click.option("--sample", metavar="N", type=click.IntRange(1), help="Play only N random secrets.")
@click.option("--seed", metavar="K", type=int, default=0, help="Choose another sample.")
@shared("exclude", "threads")
@json_option
def command(program: tuple[str, ...], as_json: bool, **flags: Any) -> int:
    """Referee a program against every secret.

    COMMAND is started once a game and must speak the line protocol. The game options tell the
    judge the rules; they are not passed on.
    """
    if not 0 < flags["timeout"] <= MAX_TIMEOUT:
        raise OptionError(f"the timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds")
    rules = rules_of(game := catalog.from_flags(flags))
    setup = setup_of(game, flags["boards"], flags["codemaker"])
    usual = setup.usual_rows(rules) or (rules.judged_rows if setup.boards == 1 else None)
    start = Boards.starting(start_of(rules, None, flags["exclude"]), setup)
    makers = choose_codemakers(start, flags["sample"], flags["seed"])
    # Fixed secrets are scored with no need to list what is left.
    scored = start if setup.is_adversarial else Boards.starting(Situation(rules), setup)
    terms = Terms(scored, flags["max_guesses"] or usual or MAX_GUESSES, flags["timeout"])
    threads = thread_count(flags["threads"])
    with progress_bar("judging") as update:
        verdict = judge(program, terms, makers, threads, lambda n: update(n, len(makers), ""))
    if as_json:
        print_json(shapes.verdict(verdict))
    else:
        _print_verdict(verdict, rules, setup)
    return 1 if verdict.failures else 0


def _print_verdict(verdict: Verdict, rules: Rules, setup: Setup) -> None:
    for failure in verdict.failures[:FAILURES_SHOWN]:
        _print_failure(failure)
    if len(verdict.failures) > FAILURES_SHOWN:
        print(f"... and {len(verdict.failures) - FAILURES_SHOWN:,} more; --json lists them all\n")
    won = sum(verdict.distribution)
    if verdict.failures:
        stopped = ", then stopped as it keeps timing out" if verdict.games < verdict.planned else ""
        print(f"FAILED {len(verdict.failures):,} of {verdict.games:,} games{stopped}")
    elif setup.is_adversarial:
        print(f"PASSED the adversary's game of {rules}")
    else:
        sampled = won < rules.secrets.size**setup.boards
        game = f"{rules}, on {setup.boards} boards" if setup.boards > 1 else rules
        print(
            f"PASSED {'a sample of' if sampled else 'all'} {won:,} game{'s' * (won > 1)} of {game}"
        )
    if won:
        print()
        average = f"{verdict.total / won:.4f}"
        worst = len(verdict.distribution)
        print_facts({"won": won, "total": verdict.total, "average": average, "worst": worst})
        print_histogram(verdict.distribution)


def _print_failure(failure: Outcome) -> None:
    print(f"secret {failure.secret}: {failure.reason}")
    for guess, reply in failure.transcript:
        print(f"    {printable(guess)}{'' if reply is None else f'  ->  {reply}'}")
    for line in failure.stderr.splitlines()[-5:]:
        print(f"    stderr: {printable(line)}")
    print()
