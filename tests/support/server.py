"""A real `pegwise serve` on loopback, a plain host of the static site, and nginx."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import httpx
import pytest

SITE = Path(__file__).parents[2] / "site"
PLAIN = {"trust_env": False, "verify": False}
"""No proxy, and no certificates, which are slow to load and of no use without TLS."""
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    include /etc/nginx/mime.types; access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; {settings} }}
}}
"""
needs_nginx = pytest.mark.skipif(
    not Path("/etc/nginx/proxy_params").exists(), reason="needs Debian's nginx"
)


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


@contextmanager
def nginx(folder, settings):
    """Runs nginx with its stock types and these settings, and gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "conf").write_text(NGINX.format(port=port, settings=settings))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None and not (folder / "nginx.pid").exists():
                time.sleep(0.05)
            yield port
        finally:
            process.terminate()
