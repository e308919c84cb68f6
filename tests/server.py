"""A real `pegwise serve` on loopback."""

import re
import subprocess
import sys


class Server:
    def __init__(self, db, *options):
        self.db, self._options, self.port = db, options, 0
        self.start()

    def start(self):
        """Starts it, on the same port as before if it ran before."""
        command = [sys.executable, "-m", "pegwise", "serve", "--port", self.port, "--db", self.db]
        self._process = subprocess.Popen(
            [*map(str, command), *self._options], stdout=subprocess.PIPE, text=True
        )
        self.port = int(re.search(r":(\d+)/", self._process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
