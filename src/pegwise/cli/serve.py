"""`pegwise serve`."""

import os
from importlib.util import find_spec
from typing import Any

import click

from ..errors import OptionError
from ..games import catalog
from ..games.game import setup_of, with_setup
from .options import boards_game_options
from .sections import Sectioned


@click.command(
    "serve", cls=Sectioned, epilog="Example: pegwise serve --port 8000 --db games.sqlite3"
)
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", show_default=True)
@click.option(
    "--db",
    metavar="FILE",
    type=click.Path(readable=False),
    help="Where games are kept. Default: games.sqlite3 in your folder for pegwise's data.",
)
@click.option(
    "--allow-host",
    metavar="NAME[:PORT]",
    multiple=True,
    help="A name by which others reach this server. Addresses and localhost always work.",
)
@boards_game_options
def command(
    port: int, host: str, db: str | None, allow_host: tuple[str, ...], **flags: Any
) -> None:
    """Play in the browser, alone or with a friend.

    The game options choose the game that the page opens with.
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise OptionError('serve needs the extra "web": pip install "pegwise[web]"')
    from ..web.server.app import serve

    game = catalog.from_flags(flags)
    game = with_setup(game, setup_of(game, flags["boards"], flags["codemaker"]))
    if db is None:
        os.makedirs(folder := click.get_app_dir("pegwise"), exist_ok=True)
        db = os.path.join(folder, "games.sqlite3")

    def ready(address: str) -> None:
        print(f"Open {address} to play. Games are kept in {db}. Ctrl-C stops.", flush=True)

    serve(game, host, port, db, allow_host, ready)
