"""The `pegwise` command. Each subcommand is the `command` of the module with its name."""

import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from .. import __version__
from ..engine import backend
from ..errors import OptionError
from ..exits import run

COMMANDS = (
    "play",
    "serve",
    "assist",
    "review",
    "score",
    "solve",
    "judge",
    "tree",
    "rank",
    "simulate",
    "prove",
    "check",
)


class _LazyGroup(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __name__).command
        return command


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        click.echo(f"pegwise {__version__} (backend: {backend()})")
        context.exit()


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: pegwise tree --game 4x6 --strategy knuth",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and the backend in use.",
)
@click.pass_context
def pegwise(context: click.Context) -> None:
    """Solve, study and play code-breaking games."""
    backend()  # Refuses a PEGWISE_BACKEND that cannot run, whatever the command.
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _dispatch() -> int:
    try:
        return pegwise.main(prog_name="pegwise", standalone_mode=False) or 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "pegwise"
        message = " ".join(error.format_message().split()).rstrip(".")
        if isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit():
            message += "; put -- before a code that starts with a minus sign"
        raise OptionError(f"{message}; see {path} --help") from None


def main() -> NoReturn:
    """Run the program."""
    # Unwind on SIGTERM too, so that no partial file or child process is left.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    run("pegwise", _dispatch)
