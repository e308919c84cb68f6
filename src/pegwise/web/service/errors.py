"""Errors that have their own HTTP status. Any other PegwiseError is a 422."""

from ...errors import PegwiseError


class RefusedError(PegwiseError):
    """A request that cannot be carried out. `facts` are the other fields of its `Problem`."""

    status = 422

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


def problem_of(error: PegwiseError) -> tuple[int, dict[str, object]]:
    """Return the status and the body of the reply to a request that failed."""
    refusal = error if isinstance(error, RefusedError) else RefusedError(str(error))
    return refusal.status, {"detail": str(error), **refusal.facts}


class NotFoundError(RefusedError):
    """No such game, or no such link."""

    status = 404


class ConflictError(RefusedError):
    """A move that is not possible in the game's present state."""

    status = 409


class BusyError(RefusedError):
    """The server is at one of its limits."""

    status = 429


class StoppingError(RefusedError):
    """The server was stopped before the engine had an answer."""

    status = 503
