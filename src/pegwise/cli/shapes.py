"""What each command prints with --json. Programs rely on these keys: none may go or change.

Where a result is a public dataclass, its fields are the keys, and are promised under both names.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import PegwiseError

if TYPE_CHECKING:
    from ..api.openers import FixedGuesses
    from ..api.position import Position
    from ..api.ranking import RankedGuess
    from ..games.game import Game
    from ..games.rules import Feedback
    from ..play.advice import Advice
    from ..play.match import Match
    from ..play.review import Review
    from ..play.simulation import Simulation
    from ..play.summary import Summary
    from ..proofs.claim import Claim
    from ..stdio.judge import Verdict
    from ..trees.tree import Tree

Shape = dict[str, object]
_OURS = ("line", "error", "moves", "regret", "luck", "exact", "won")


def score(feedback: "Feedback") -> Shape:
    """Return what `score` prints."""
    return {"feedback": str(feedback), "won": feedback.won}


def advice(found: "Advice") -> Shape:
    """Return what `assist` prints."""
    return _fields(found)


def review(graded: "Review") -> Shape:
    """Return what `review` prints. A move that could not be played has only `guess` and `error`."""
    moves = [dict(vars(move)) for move in graded]
    for bad in graded.bad_moves:
        moves.insert(bad.number - 1, {"guess": bad.guess, "error": bad.error})
    figures = {"regret": graded.regret, "luck": graded.luck, "exact": graded.exact}
    lessons = {"lessons": list(map(vars, graded.lessons)), "best_game": graded.best_game}
    return {"moves": moves, **figures, "won": graded.won, **(lessons if graded.lessons else {})}


def logged_game(line: int, game: object, result: "Review | PegwiseError") -> Shape:
    """Return a line of a graded log. Every one has `moves`, so that all load into one table.

    The log's other keys are copied. One that has the name of one of ours gets `log_` before it.
    """
    if isinstance(result, PegwiseError):
        ours: Shape = {"error": f"line {line}: {result}", "moves": []}
    else:
        ours = review(result)
    given = game.items() if isinstance(game, dict) else ()
    copied = {
        f"log_{k}" if k in _OURS else k: v for k, v in given if k not in ("secret", "guesses")
    }
    return {"line": line, **copied, **ours}


def summary(figures: "Summary", by: str | None, groups: "dict[str, Summary]") -> Shape:
    """Return what `review --games` prints on stderr."""
    each = [{"value": value, **_fields(own)} for value, own in groups.items()]
    return _fields(figures) | ({} if by is None else {"by": by, "groups": each})


def match(played: "Match", graded: "Review") -> Shape:
    """Return what `play` prints."""
    secrets = {"secret": played.secret, "secrets": played.secrets}
    guesses = [move.guess for move in graded]
    return {"status": played.status, **secrets, "guesses": guesses, **review(graded)}


def simulation(game: "Game", strategy: str, result: "Simulation") -> Shape:
    """Return what `simulate` prints."""
    return {"game": str(game), "strategy": strategy, **_fields(result)}


def built_tree(tree: "Tree", strategy: str, seconds: float) -> Shape:
    """Return what `tree` prints."""
    weighted = {"weighted_average": tree.weighted_average} if tree.weighted_average else {}
    return {**_tree(tree), **weighted, "strategy": strategy, "seconds": round(seconds, 6)}


def ranking(position: "Position", guesses: "Sequence[RankedGuess]", seconds: float) -> Shape:
    """Return what `rank` prints."""
    return {
        "game": str(position.game),
        "history": [[guess, str(feedback)] for guess, feedback in position.history],
        "secrets": position.count,
        "guesses": list(map(_fields, guesses)),
        "seconds": round(seconds, 6),
    }


def openers(game: "Game", found: "FixedGuesses") -> Shape:
    """Return what `openers` prints."""
    return {"game": str(game), **_fields(found)}


def proven_claim(claim: "Claim", seconds: float) -> Shape:
    """Return what `prove` prints."""
    return {**_claim(claim), "seconds": round(seconds, 6)}


def valid_tree(tree: "Tree") -> Shape:
    """Return what `check` prints for a strategy that is right."""
    return {"valid": True, "kind": "strategy", **_tree(tree)}


def valid_claim(claim: "Claim") -> Shape:
    """Return what `check` prints for a proof that is right."""
    checked = {"digest": claim.digest, "resumed": claim.resumed}
    return {"valid": True, "kind": "proof", **_claim(claim), **checked}


def invalid_file(kind: str, reason: str) -> Shape:
    """Return what `check` prints for a file that is wrong."""
    return {"valid": False, "kind": kind, "total": None, "worst": None, "reason": reason}


def verdict(verdict: "Verdict") -> Shape:
    """Return what `judge` prints."""
    return {
        "passed": not verdict.failures,
        "games": verdict.games,
        "planned": verdict.planned,
        "total": verdict.total,
        "worst": len(verdict.distribution),
        "distribution": verdict.distribution,
        "failures": [
            {
                "secret": failure.secret,
                "reason": failure.reason,
                "transcript": [{"guess": g, "reply": reply} for g, reply in failure.transcript],
                "stderr": failure.stderr,
            }
            for failure in verdict.failures
        ],
    }


def _tree(tree: "Tree") -> Shape:
    return {
        "game": str(tree.game),
        "history": [[guess, str(feedback)] for guess, feedback in tree.history],
        "opener": tree.opener,
        "secrets": tree.secrets,
        "total": tree.total,
        "average": tree.average,
        "worst": tree.worst,
        "distribution": tree.distribution,
    }


def _claim(claim: "Claim") -> Shape:
    return {
        "game": str(claim.game),
        "objective": claim.objective,
        "max_guesses": claim.max_guesses,
        "opener": claim.opener,
        "history": claim.history,
        "value": claim.value,
        "total": claim.total,
        "worst": claim.worst,
        "feasible": claim.feasible,
    }


def _fields(result: "Advice | FixedGuesses | RankedGuess | Simulation | Summary") -> Shape:
    from dataclasses import asdict

    return asdict(result)
