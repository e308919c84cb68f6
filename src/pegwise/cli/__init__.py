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

COMMANDS_BY_USE = {
    "Play": ("play", "serve", "assist", "review"),
    "Solve and referee": ("solve", "judge", "score"),
    "Study and prove": ("tree", "rank", "openers", "simulate", "prove", "check"),
}
COMMANDS = [name for names in COMMANDS_BY_USE.values() for name in names]


class _LazyGroup(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for use, names in COMMANDS_BY_USE.items():
            with formatter.section(use):
                formatter.write_dl([(f"{n:8}", _command(n).get_short_help_str(70)) for n in names])
        click.Command.format_options(self, ctx, formatter)


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f".{name}", __name__).command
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
        # On Windows, Click would expand * and % in sys.argv, and so in a command to be judged.
        return pegwise.main(sys.argv[1:], prog_name="pegwise", standalone_mode=False) or 0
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
