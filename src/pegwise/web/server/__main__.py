"""What an engine process runs."""

from .worker import work

work()
