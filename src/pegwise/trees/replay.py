"""Verifying what a file says is a strategy, by playing every secret.

This uses the game's plain definition of feedback, and not the engine that built the tree.
"""

from collections import defaultdict
from collections.abc import Sequence

from ..engine.interface import Nodes
from ..errors import (
    CheckFailedError,
    IllegalGuessError,
    ImpossibleFeedbackError,
    LimitError,
    UnreadableError,
)
from ..games.rules import MAX_GUESSES, Row, Rules
from ..positions.memory import require_room
from .outline import Outline


def verify(rules: Rules, history: object, root: object, exclude: object) -> Outline:
    """Return the tree for nested JSON nodes, if they find every secret that fits `history`."""
    require_room(rules)
    rows: list[Row] = []
    try:
        if not isinstance(exclude, list | tuple):
            raise UnreadableError('"exclude" must be a list of codes')
        excluded = frozenset(map(rules.encode_guess, exclude))
        if not (secrets := [secret for secret in rules.secrets if secret not in excluded]):
            raise CheckFailedError("every secret is excluded")
        if not isinstance(history, list) or len(history) >= MAX_GUESSES:
            raise UnreadableError(f'"history" must be a list of fewer than {MAX_GUESSES} rows')
        for item in history:
            if not isinstance(item, list) or len(item) != 2:
                raise UnreadableError('a row of "history" must look like ["1122", "1b0w"]')
            guess, feedback = rules.encode_guess(item[0]), rules.encode_feedback(item[1])
            rules.require_legal(rows, guess)
            rows.append((guess, feedback))
            secrets = [secret for secret in secrets if rules.feedback_of(guess, secret) == feedback]
            if not secrets or feedback == rules.win:
                raise CheckFailedError("no secret is left to find")
        nodes = _replay(rules, root, secrets, rows)
    except (UnreadableError, CheckFailedError, IllegalGuessError, ImpossibleFeedbackError) as error:
        kind = UnreadableError if isinstance(error, UnreadableError) else CheckFailedError
        raise kind(f"{rules.describe_rows(rows)}: {error}") from None
    return Outline(rules, tuple(rows), nodes, excluded)


def _replay(rules: Rules, node: object, secrets: Sequence[int], rows: list[Row]) -> Nodes:
    """Return a subtree. If this raises, `rows` is left leading to the fault."""
    if len(rows) >= MAX_GUESSES:
        raise LimitError(f"the tree is deeper than the limit of {MAX_GUESSES} guesses")
    if not isinstance(node, dict) or "guess" not in node:
        raise UnreadableError('a node must be an object with a "guess"')
    if not isinstance(following := node.get("next", {}), dict):
        raise UnreadableError('"next" must be an object')
    guess = rules.encode_guess(node["guess"])
    rules.require_legal(rows, guess)
    children = {rules.encode_feedback(text): child for text, child in following.items()}
    if len(children) < len(following):
        raise UnreadableError("two branches have the same feedback")

    parts = defaultdict(list)
    for secret in secrets:
        parts[rules.feedback_of(guess, secret)].append(secret)
    wins = parts.pop(rules.win, None) is not None
    subtrees = {}
    for feedback in sorted(parts.keys() | children.keys()):
        rows.append((guess, feedback))
        if feedback not in children:
            raise CheckFailedError(
                f"there is no next guess, so {rules.decode(parts[feedback][0])} is never found"
            )
        if feedback not in parts:
            raise CheckFailedError("there is a branch, but no secret is left to find")
        subtrees[feedback] = _replay(rules, children[feedback], parts[feedback], rows)
        rows.pop()
    return Nodes.joined(guess, len(rows) + 1, wins, subtrees)
