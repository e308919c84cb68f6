"""Growing a whole tree as many jobs."""

from collections.abc import Callable

from ..engine.interface import Nodes, Poll, require_turn
from ..jobs.job import Job
from ..jobs.scheduler import Routine, run
from ..jobs.threads import Threads
from ..positions.situation import Situation
from .plan import Openers, Plan, Progress

BACKLOG = 8

Decide = Callable[[Situation], Routine[int | Nodes]]
"""Returns the guess for a situation or, where one job can find that, its whole subtree."""


def grow(situation: Situation, openers: Openers, decide: Decide) -> Routine[Nodes]:
    """Return the tree that plays the openers, and after them what `decide` says."""
    require_turn(state := situation.state)
    decided = openers[0] if openers else (yield from decide(situation))
    if isinstance(decided, Nodes):
        return decided
    children, subtrees = situation.branches(decided), {}

    def branch(feedback: int) -> Routine[None]:
        subtrees[feedback] = yield from grow(children.pop(feedback), openers[1:], decide)

    # The largest go first, so that the small ones fill the gaps at the end.
    yield map(branch, sorted(children, key=lambda feedback: -len(children[feedback].state.secrets)))
    return Nodes.joined(decided, state.played + 1, decided in state.secrets, subtrees)


def grow_on_threads(
    start: Situation,
    openers: Openers,
    plan: Plan,
    choose: Callable[[Situation, Poll], int],
    subtree: Callable[[Situation, Poll], Nodes],
) -> Nodes:
    """Return the tree that plays `choose`, for which `subtree` must be a quicker way.

    The few large positions near the root are a job each, which chooses one guess. Each smaller
    position is a job that returns its whole subtree.
    """
    total, done = len(start.state.secrets), 0
    largest_job = max(64, total // (16 * plan.threads))

    def count(secrets: int) -> None:
        nonlocal done
        done += secrets
        plan.progress(Progress(done, total))

    def decide(situation: Situation) -> Routine[int | Nodes]:
        state = situation.state
        is_small = len(state.secrets) <= largest_job
        function = subtree if is_small else choose
        decided: int | Nodes = yield Job(lambda worker: function(situation, worker.poll))
        count(len(state.secrets) if is_small else decided in state.secrets)
        return decided

    count(sum(guess in start.state.secrets for guess in openers))
    with Threads(plan.threads, plan.poll, backlog=BACKLOG) as pool:
        return run(pool, grow(start, openers, decide))


def grow_greedily(start: Situation, openers: Openers, plan: Plan, rule: str) -> Nodes:
    """Return the tree of a greedy rule."""
    engine = start.engine
    return grow_on_threads(
        start,
        openers,
        plan,
        lambda here, poll: engine.greedy_guess(rule, here.state, poll),
        lambda here, poll: engine.greedy_tree(rule, here.state, poll),
    )
