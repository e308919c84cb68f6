"""The errors that pegwise raises. Each message is one line, fit to show to a user."""


class PegwiseError(Exception):
    """The base of all errors. `exit_code` is 2 for bad input, and 1 when the answer is no."""

    exit_code = 2


class OptionError(PegwiseError, ValueError):
    """Options that are unknown, out of range, or contradict each other."""


class UnreadableError(PegwiseError, ValueError):
    """Text or a file that cannot be read as what it should be."""


class IllegalGuessError(PegwiseError, ValueError):
    """A well-formed code that the rules do not allow here."""


class ImpossibleFeedbackError(PegwiseError, ValueError):
    """Feedback that no guess can get, such as three blacks and a white on four pegs."""


class LimitError(PegwiseError):
    """A job or an input that is past a limit."""


class ClusterError(PegwiseError):
    """A Dask cluster that cannot be reached, or cannot run the search."""


class ContradictionError(PegwiseError, ValueError):
    """Feedback that no secret fits, given the earlier rows."""

    exit_code = 1


class NoStrategyError(PegwiseError):
    """No strategy was found within the cap on guesses."""

    exit_code = 1


class CheckFailedError(PegwiseError):
    """A strategy or a proof that can be read, but is wrong."""

    exit_code = 1


class PegwiseWarning(UserWarning):
    """Something that a user should know of, such as words left out of a list."""


def quoted(value: object, most: int = 40) -> str:
    """Show a user's value in a message: on one line, short, and without control characters."""
    try:
        shown = repr(value[: most + 1] if isinstance(value, str) else value)
    except ValueError:  # Python refuses to write a very long number.
        shown = ""
    if not shown or not shown.isprintable():
        return f"a value of type {type(value).__name__}"
    return shown if len(shown) <= most + 2 else f"{shown[:most]}..."


def n_guesses(count: int) -> str:
    """Show a number of guesses in a message: "1 guess", "2 guesses"."""
    return f"{count} guess{'es' * (count != 1)}"
