"""What every request must pass, and the headers of every reply."""

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import idna
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...errors import OptionError, quoted

MAX_BODY_BYTES = 4 << 20

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def own_names(hosts: Iterable[str]) -> dict[str, set[int]]:
    """Return the names that a server answers to, each with the ports that were given with it."""
    ports: dict[str, set[int]] = {"localhost": set()}
    for name, port in map(_allowed, hosts):
        ports.setdefault(name, set()).update([port] if port else [])
    return ports


class Guard:
    """Keeps other sites' pages out, and bodies small."""

    def __init__(self, app: ASGIApp, ports: dict[str, set[int]]) -> None:
        self._app, self._ports = app, ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if problem := self._problem(Headers(scope=scope)):
            await JSONResponse({"detail": problem[1]}, problem[0])(
                scope, receive, send_with_headers
            )
        else:
            await self._app(scope, receive, send_with_headers)

    def _problem(self, headers: Headers) -> tuple[int, str] | None:
        name, port = _name_and_port(f"//{headers.get('host', '')}")
        # Another site can point its own name at this machine, but cannot own an address.
        if name not in self._ports and not _is_address(name):
            return 400, "this server does not answer to that name; start it with --allow-host NAME"
        if "origin" in headers and not self._is_own_page(headers, name, port):
            return 403, "requests from other sites are refused"
        if "transfer-encoding" in headers:
            return 411, "a body must have a Content-Length"
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return 413, f"a body may have at most {MAX_BODY_BYTES:,} bytes"
        return None

    def _is_own_page(self, headers: Headers, name: str, port: int | None) -> bool:
        their_name, their_port = _name_and_port(headers["origin"])
        if their_name != name or not headers["origin"].lower().startswith(("http:", "https:")):
            return False
        if port is not None or their_port is None:
            return their_port == port
        # A proxy may have dropped the port from Host. Browsers send Sec-Fetch-Site only over TLS
        # and to localhost.
        if given := self._ports.get(name):
            return their_port in given
        return headers.get("sec-fetch-site", "same-origin") == "same-origin"


def _name_and_port(address: str) -> tuple[str, int | None]:
    """Return an empty name for what cannot be read."""
    try:
        parts = urlsplit(address)
        return (parts.hostname or "").removesuffix("."), parts.port
    except ValueError:
        return "", None


def _allowed(host: str) -> tuple[str, int | None]:
    """Return a name as browsers send it, and its port."""
    if _is_address(host):
        return host, None
    name, port = _name_and_port(host if "//" in host else f"//{host}")
    with suppress(UnicodeError):
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    if not re.fullmatch(r"[-\w.:]+", name, re.ASCII):
        raise OptionError(f"--allow-host takes NAME or NAME:PORT, not {quoted(host)}")
    return name, port


def _is_address(name: str) -> bool:
    try:
        return bool(ip_address(name))
    except ValueError:
        return False
