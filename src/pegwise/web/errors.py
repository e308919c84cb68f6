"""Errors that have their own HTTP status. Any other PegwiseError is a 422."""

from ..errors import PegwiseError


class RefusedError(PegwiseError):
    """A request that cannot be carried out."""

    status = 422


class NotFoundError(RefusedError):
    """No such game, or no such link."""

    status = 404


class ConflictError(RefusedError):
    """A move that is not possible in the game's present state."""

    status = 409


class BusyError(RefusedError):
    """The server is at one of its limits."""

    status = 429
