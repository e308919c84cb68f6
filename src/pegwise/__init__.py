"""An engine for code-breaking games: Mastermind on any board, Bulls and Cows, Wordle.

The names below are the public interface. They load on first use, so that `pegwise-solver`, which is
started once a game, pays only for what it needs.
"""

from typing import TYPE_CHECKING

__version__ = "0.4.0"

if TYPE_CHECKING:
    from .api.openers import FixedGuesses as FixedGuesses
    from .api.openers import openers as openers
    from .api.position import Position as Position
    from .api.ranking import RankedGuess as RankedGuess
    from .api.ranking import rank as rank
    from .api.suggestions import Rating as Rating
    from .api.suggestions import Suggestion as Suggestion
    from .api.trees import build as build
    from .engine import backend as backend
    from .engine.arrays import partition_counts as partition_counts
    from .engine.arrays import score_matrix as score_matrix
    from .errors import CheckFailedError as CheckFailedError
    from .errors import ClusterError as ClusterError
    from .errors import ContradictionError as ContradictionError
    from .errors import IllegalGuessError as IllegalGuessError
    from .errors import ImpossibleFeedbackError as ImpossibleFeedbackError
    from .errors import LimitError as LimitError
    from .errors import NoStrategyError as NoStrategyError
    from .errors import OptionError as OptionError
    from .errors import PegwiseError as PegwiseError
    from .errors import PegwiseWarning as PegwiseWarning
    from .errors import UnreadableError as UnreadableError
    from .games.catalog import game as game
    from .games.game import Custom as Custom
    from .games.game import Game as Game
    from .games.game import Items as Items
    from .games.game import Pegs as Pegs
    from .games.game import Words as Words
    from .games.listed import TextFeedback as TextFeedback
    from .games.pegs import PegFeedback as PegFeedback
    from .games.wordle import WordFeedback as WordFeedback
    from .play.advice import Advice as Advice
    from .play.advice import Chance as Chance
    from .play.advice import assist as assist
    from .play.match import Match as Match
    from .play.one_game import review as review
    from .play.repairs import Repair as Repair
    from .play.review import BadMove as BadMove
    from .play.review import Lesson as Lesson
    from .play.review import Move as Move
    from .play.review import Review as Review
    from .play.reviewer import Reviewer as Reviewer
    from .play.simulation import Simulation as Simulation
    from .play.simulation import simulate as simulate
    from .play.summary import Summary as Summary
    from .proofs.claim import Claim as Claim
    from .proofs.claim import check_proof as check_proof
    from .proofs.prover import prove as prove
    from .search.plan import Progress as Progress
    from .trees.files import load as load
    from .trees.tree import Node as Node
    from .trees.tree import Tree as Tree

_MODULES = {
    "api.openers": ["FixedGuesses", "openers"],
    "api.position": ["Position"],
    "api.ranking": ["RankedGuess", "rank"],
    "api.suggestions": ["Rating", "Suggestion"],
    "api.trees": ["build"],
    "engine": ["backend"],
    "engine.arrays": ["partition_counts", "score_matrix"],
    "errors": [
        "CheckFailedError",
        "ClusterError",
        "ContradictionError",
        "IllegalGuessError",
        "ImpossibleFeedbackError",
        "LimitError",
        "NoStrategyError",
        "OptionError",
        "PegwiseError",
        "PegwiseWarning",
        "UnreadableError",
    ],
    "games.catalog": ["game"],
    "games.game": ["Custom", "Game", "Items", "Pegs", "Words"],
    "games.listed": ["TextFeedback"],
    "games.pegs": ["PegFeedback"],
    "games.wordle": ["WordFeedback"],
    "play.advice": ["Advice", "Chance", "assist"],
    "play.match": ["Match"],
    "play.repairs": ["Repair"],
    "play.review": ["BadMove", "Lesson", "Move", "Review"],
    "play.reviewer": ["Reviewer"],
    "play.one_game": ["review"],
    "play.summary": ["Summary"],
    "play.simulation": ["Simulation", "simulate"],
    "proofs.claim": ["Claim", "check_proof"],
    "proofs.prover": ["prove"],
    "search.plan": ["Progress"],
    "trees.files": ["load"],
    "trees.tree": ["Node", "Tree"],
}

if not TYPE_CHECKING:
    _HOMES = {name: module for module, names in _MODULES.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
