"""Guesses that are played whatever their feedback."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import mul
from typing import TYPE_CHECKING

from ..arguments import as_flag, one_of, whole_number
from ..engine import engine_for
from ..engine.interface import weight_of
from ..errors import LimitError, OptionError
from ..evaluation.sampling import entropy_of
from ..fixed.choosing import Effort, best_set, fewest_set
from ..fixed.splits import RULES, Splitter
from ..games.game import Game, rules_of, setup_of
from ..positions.belief import PLAIN
from ..positions.memory import MAX_LISTED, require_room
from ..positions.situation import MAX_OPENERS, Situation
from ..positions.start import start_of
from ..search.plan import Progress, make_plan

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

STEPS = 1000


@dataclass(frozen=True, kw_only=True)
class FixedGuesses:
    """Fixed guesses, and how their feedback together splits the secrets."""

    guesses: list[str]
    entropy: float
    """In bits."""
    parts: int
    largest: int
    expected_size: float
    """The secrets that are left on average."""
    proven: bool
    """Whether search showed that no set is better, or with `identify` that none is smaller."""


def openers(
    game: Game,
    count: int | None = None,
    *,
    identify: bool = False,
    strategy: str = "entropy",
    opener: str | Sequence[str] | None = None,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
    thorough: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> FixedGuesses:
    """Return the `count` guesses, by default 2, that are best together by a greedy rule.

    Or else the fewest that `identify` every secret. They start with any that are given as `opener`.
    It takes a minute or two at most, unless it is `thorough`: then it goes on until it has a proof.
    """
    rules, plan = rules_of(game), make_plan(threads=threads, memory=memory, progress=progress)
    rule = one_of("the strategy", "knuth" if strategy == "minimax" else strategy, RULES)
    if rules.mode != "normal" or setup_of(game).is_adversarial:
        own = "--codemaker adversary" if rules.mode == "normal" else f"--mode {rules.mode}"
        raise OptionError(f"fixed guesses take no notice of feedback, so they are not for {own}")
    if rules.guesses.size > MAX_LISTED:
        raise LimitError(f"openers is for games of up to {MAX_LISTED:,} guesses")
    require_room(rules, plan.asked_memory)
    start = start_of(rules, weights, exclude)
    kept, secrets = start.checked_openers(opener), start.state.secrets

    def report(share: float) -> None:
        plan.progress(Progress(int(STEPS * min(share, 1)), STEPS))

    is_unlimited, is_plain = as_flag("thorough", thorough), start.belief == PLAIN
    effort = Effort(plan.threads, plan.memory, plan.poll, report, is_unlimited, is_plain)
    if as_flag("identify", identify):
        if count is not None or rule != "entropy":
            raise OptionError(
                "--identify finds the count itself, and takes no --count or --strategy"
            )
        splitter = Splitter(engine_for(rules), secrets, "expected-size")
        found, proven = fewest_set(splitter, splitter.of(kept), effort)
    else:
        most = min(MAX_OPENERS, rules.guesses.size)
        usual = min(max(2, len(kept)), most)
        what = "the count, with the openers that you keep," if kept else "the count"
        count = whole_number(what, usual if count is None else count, len(kept) or 1, most)
        splitter = Splitter(start.engine, secrets, rule)
        found, proven = best_set(splitter, splitter.of(kept), count, effort)
    return _described(start, kept, found.guesses[len(kept) :], proven)


def _described(
    start: Situation, kept: Sequence[int], added: Sequence[int], proven: bool
) -> FixedGuesses:
    """Put the guesses that tell most first, since a player may stop before the last."""
    engine, secrets = start.engine, start.state.secrets
    alone = engine.greedy_costs("entropy", array("Q", added), secrets)
    guesses, parts = [*kept, *(g for _, g in sorted(zip(alone, added, strict=True)))], [secrets]
    for guess in guesses:
        parts = [own for part in parts for own in engine.split(guess, part).values()]
    weights, sizes = [weight_of(engine, part) for part in parts], list(map(len, parts))
    return FixedGuesses(
        guesses=list(map(start.rules.decode, guesses)),
        entropy=entropy_of(weights),
        parts=len(parts),
        largest=max(sizes),
        expected_size=sum(map(mul, weights, sizes)) / sum(weights),
        proven=proven,
    )
