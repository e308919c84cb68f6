"""Putting the server together, and running it."""

import mimetypes
import socket
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path as FilePath
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from ... import __version__
from ...errors import OptionError, PegwiseError, quoted
from ...files import Path
from ...games.game import Game
from ..service.errors import problem_of
from .api import Host, router
from .guard import Guard, own_names
from .models import Problem
from .store import Store
from .thinker import Thinker

STATIC = FilePath(__file__).parents[1] / "static"


def create_app(host: Host, hosts: Iterable[str]) -> FastAPI:
    """Return the application. It answers to addresses, localhost, and the names in `hosts`."""
    # The documentation pages load scripts from other hosts, so only /openapi.json is kept.
    app = FastAPI(title="pegwise", version=__version__, docs_url=None, redoc_url=None)
    app.state.host = host
    problems: dict[int | str, dict[str, Any]] = {
        status: {"model": Problem} for status in (400, 403, 404, 409, 411, 413, 422, 429, 503, 507)
    }
    app.include_router(router(), prefix="/api", responses=problems)
    mimetypes.add_type("text/javascript", ".js")  # Some Windows registries say otherwise.
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, ports=own_names(hosts))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.exception_handler(PegwiseError)
    async def refused(_: Request, error: PegwiseError) -> JSONResponse:
        status, problem = problem_of(error)
        return JSONResponse(problem, status)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        where = "the body" if first["type"] == "json_invalid" else quoted(first["loc"][-1])
        return JSONResponse({"detail": f"{where}: {first['msg']}"}, 422)

    @app.exception_handler(sqlite3.OperationalError)
    async def not_saved(_: Request, error: sqlite3.OperationalError) -> JSONResponse:
        return JSONResponse({"detail": f"nothing was saved: {error}"}, 507)

    return app


def serve(
    game: Game, host: str, port: int, db: Path, hosts: Iterable[str], ready: Callable[[str], None]
) -> None:
    """Serve until interrupted. `ready` is given the address once requests can arrive."""
    with (
        _listen(host, port) as listener,
        closing(Store(db)) as store,
        closing(Thinker()) as thinker,
    ):
        app = create_app(Host(store, thinker, game), [host or "localhost", *hosts])
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1, ws="none")
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        _Server(config, thinker).run([listener])


class _Server(uvicorn.Server):
    """Stops the engine first, so that the requests which wait for it get a proper reply."""

    def __init__(self, config: uvicorn.Config, thinker: Thinker) -> None:
        super().__init__(config)
        self._thinker = thinker

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._thinker.close()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OptionError(
            f"cannot listen on {quoted(host)}, port {port}: {reason}; try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
