"""The exact search in plain Python: recursion with a memo, and no bound but the parts' sizes."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import repeat

from ..budget import spend
from ..interface import (
    NEVER,
    CodeArray,
    Engine,
    Nodes,
    Piece,
    Poll,
    SearchSettings,
    State,
    branches,
    heaviest,
    legal_guesses,
    play_out,
    weight_of,
)
from .bounds import weighted_bound
from .symmetry import lowest_among_images

FEW_SECRETS = 24


class MirrorSearch:
    """See `Search` for what each method does."""

    def __init__(self, engine: Engine, settings: SearchSettings) -> None:
        self._engine, self._settings = engine, settings
        self._feedback_of = cache(engine.rules.feedback_of)
        self._weight = cache(lambda secret: weight_of(engine, [secret]))
        self._bound = cache(partial(weighted_bound, penalty=settings.penalty))
        self._known: dict[object, tuple[int, bool]] = {}
        self._tried = 0

    def solve(self, state: State, limit: int, poll: Poll) -> int:
        if len(state.secrets) <= 2 or self._left(state) <= 1:
            return self._plain_bound(state)
        least, exact = self._known.get(self._key(state), (self._plain_bound(state), False))
        if exact or least >= limit:
            return least
        best = limit
        guesses, refuted = self.options(state, limit, poll)
        for guess, bound in guesses.items():
            total = bound if bound >= best else self._evaluate(state, guess, best, poll)
            best, refuted = min(best, total), min(refuted, total)
            if best < limit and self._settings.any_tree:
                break
        self._known[self._key(state)] = refuted, best < limit
        return refuted

    def tried(self) -> int:
        return self._tried

    def has_tree(self, state: State, poll: Poll) -> bool:
        return self.solve(state, NEVER, poll) < NEVER

    def options(self, state: State, limit: int, poll: Poll) -> tuple[dict[int, int], int]:
        count, left, win = len(state.secrets), self._left(state), self._engine.rules.win
        secrets = sorted(state.secrets, key=self._weight, reverse=True)
        weighed, weights = {}, list(map(self._weight, secrets))
        for guess in legal_guesses(self._engine, state):
            spend(poll, self._engine.pair_work * (count + 8) // 4)
            parts = defaultdict(list)
            for feedback, weight in zip(
                map(self._feedback_of, repeat(guess), secrets), weights, strict=True
            ):
                parts[feedback].append(weight)
            parts.pop(win, None)
            weighed[guess] = list(map(tuple, parts.values()))
        fan, whole = max(map(len, weighed.values())), weight_of(self._engine, secrets)
        bounds = {
            guess: min(NEVER, whole + sum(self._bound(part, fan, left - 1) for part in parts))
            for guess, parts in weighed.items()
            if list(map(len, parts)) != [count]  # A guess that tells nothing is never needed.
        }
        order = sorted(bounds, key=bounds.__getitem__)[: self._settings.width]
        skipped = min((bounds[guess] for guess in order if bounds[guess] >= limit), default=NEVER)
        return {guess: bounds[guess] for guess in order if bounds[guess] < limit}, skipped

    def among(
        self, state: State, guesses: CodeArray, limit: int, poll: Poll, each: bool = False
    ) -> Iterator[tuple[int, int]]:
        for guess in guesses:
            yield guess, (total := self._evaluate(state, guess, limit, poll))
            if total < limit and self._settings.any_tree:
                break
            limit = limit if each else min(limit, total)

    def distinct(self, state: State, poll: Poll) -> list[int]:
        return list(
            filter(lowest_among_images(self._engine, state), legal_guesses(self._engine, state))
        )

    def best_guess(self, state: State, poll: Poll) -> int:
        if len(state.secrets) <= 2 or self._left(state) == 1:
            return heaviest(self._engine, state.secrets)
        if (obvious := self._obvious_guess(state)) is not None:
            return obvious
        limit = NEVER if self._settings.any_tree else self.solve(state, NEVER, poll) + 1
        guesses, _ = self.options(state, limit, poll)
        return next(g for g in guesses if self._evaluate(state, g, limit, poll) < limit)

    def best_tree(self, state: State, poll: Poll) -> Nodes:
        return play_out(self._engine, state, lambda state: self.best_guess(state, poll))

    def certify(
        self, state: State, piece: Piece, write: Callable[[bytes], object], poll: Poll
    ) -> None:
        claimed: dict[object, int] = {}

        def certify(state: State, piece: Piece) -> None:
            kind, path, least, guesses = piece[:4]
            if least <= max(self._plain_bound(state), claimed.get(self._key(state), 0)):
                return
            for guess in self.options(state, least, poll)[0] if kind == "whole" else guesses:
                children = branches(self._engine, state, guess)
                index = self._engine.rules.guesses.index(guess)
                for feedback, bound in self._bounds(state, children, least, poll).items():
                    certify(children[feedback], Piece("whole", (*path, index, feedback), bound))
            if kind != "refutation":
                claim = {"rows": path, "least": least if least < NEVER else None}
                write(f"{json.dumps(claim)}\n".encode())
                claimed[self._key(state)] = least

        certify(state, piece)

    def _obvious_guess(self, state: State) -> int | None:
        """Return the secret that `pw_try_secrets` plays, so that ties go as they do in the C."""
        secrets = state.secrets
        is_weighted = self._engine.weights or self._settings.penalty
        if is_weighted or len(secrets) > FEW_SECRETS or len(self._engine.rules.feedbacks) > 256:
            return None
        merged, guess = min(
            (len(secrets) - len({self._feedback_of(guess, secret) for secret in secrets}), guess)
            for guess in secrets
        )
        return guess if merged == 0 or (merged == 1 and self._left(state) > 2) else None

    def _evaluate(self, state: State, guess: int, limit: int, poll: Poll) -> int:
        bounds = self._bounds(state, branches(self._engine, state, guess), limit, poll)
        return min(NEVER, weight_of(self._engine, state.secrets) + sum(bounds.values()))

    def _bounds(
        self, state: State, children: dict[int, State], limit: int, poll: Poll
    ) -> dict[int, int]:
        """Solve a guess's parts, until their bounds reach the limit."""
        spend(poll, self._engine.pair_work * (len(state.secrets) + len(state.guesses or ())))
        self._tried += 1
        bounds = {feedback: self._plain_bound(child) for feedback, child in children.items()}
        for feedback, child in children.items():
            gap = limit - weight_of(self._engine, state.secrets) - sum(bounds.values())
            if gap > 0:
                wanted = NEVER if limit == NEVER else bounds[feedback] + gap
                bounds[feedback] = self.solve(child, wanted, poll)
        return bounds

    def _plain_bound(self, state: State) -> int:
        weights = tuple(sorted(map(self._weight, state.secrets), reverse=True))
        return self._bound(weights, len(weights), self._left(state))

    def _left(self, state: State) -> int:
        cap, count = self._settings.cap, len(state.secrets)
        return count if cap is None else max(0, min(cap - state.played, count))

    def _key(self, state: State) -> object:
        return bytes(state.secrets), state.guesses and bytes(state.guesses), self._left(state)
