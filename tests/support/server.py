"""A real `pegwise serve` on loopback, and a plain host of the static site."""

import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx

SITE = Path(__file__).parents[2] / "site"
PLAIN = {"trust_env": False, "verify": False}
"""No proxy, and no certificates, which are slow to load and of no use without TLS."""


class Server:
    def __init__(self, db, *options, **popen):
        self.db, self._options, self._popen, self.port = db, options, popen, 0
        self.start()

    def start(self):
        """Starts it, on the same port as before if it ran before."""
        command = [sys.executable, "-m", "pegwise", "serve", "--port", self.port, "--db", self.db]
        self.process = subprocess.Popen(
            [*map(str, command), *self._options], stdout=subprocess.PIPE, text=True, **self._popen
        )
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def client(self):
        return httpx.Client(base_url=f"{self.url}/api", timeout=60, **PLAIN)

    def post(self, path, **body):
        with self.client() as api:
            return api.post(path, json=body).raise_for_status().json()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class Site(ThreadingHTTPServer):
    """It serves the site under a path, and answers 404 for the files in `missing`."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            is_there = path.startswith("/some/path/") and Path(path).name not in self.server.missing
            return super().translate_path(path.removeprefix("/some/path") if is_there else "/none")

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), partial(self.Handler, directory=SITE))
        self.url, self.missing = f"http://127.0.0.1:{self.server_port}/some/path", set()
        Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A page that is closed drops its downloads."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
