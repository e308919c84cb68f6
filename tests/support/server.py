"""A real `pegwise serve` on loopback."""

import re
import subprocess
import sys

import httpx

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
