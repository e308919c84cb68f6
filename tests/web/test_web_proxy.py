"""The server behind a proxy, and under other names."""

import httpx
import pytest
from server import PLAIN, Server, needs_nginx, nginx

NAMES = ["games.test", "Ported.test:8443", "bücher.test", "straße.test", "https://url.test/"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    options = [f"--allow-host={name}" for name in NAMES]
    with Server(tmp_path_factory.mktemp("web") / "db", *options) as server:
        yield server


def status(url, host, origin, site=None):
    headers = {"Host": host, "Origin": origin} | ({"Sec-Fetch-Site": site} if site else {})
    return httpx.post(f"{url}/api/games", headers=headers, **PLAIN).status_code


@pytest.mark.parametrize(
    ("host", "origin", "site", "expected"),
    [
        ("games.test", "http://games.test", None, 200),
        ("games.test", "http://games.test:8080", None, 200),
        ("games.test", "https://games.test:8443", "same-origin", 200),
        ("games.test", "https://games.test:9443", "same-site", 403),
        ("games.test:8080", "http://games.test:9090", None, 403),
        ("games.test:8080", "http://games.test", None, 403),
        ("games.test", "http://other.test:8080", None, 403),
        ("games.test", "null", None, 403),
        ("games.test", "http://games.test:x", None, 403),
        ("ported.test:8443", "https://ported.test:8443", None, 200),
        ("ported.test", "https://ported.test:8443", None, 200),
        ("ported.test", "https://ported.test:9443", None, 403),
        ("xn--bcher-kva.test", "http://xn--bcher-kva.test", None, 200),
        ("xn--strae-oqa.test", "http://xn--strae-oqa.test", None, 200),
        ("url.test", "https://url.test", None, 200),
        ("[::1]:80", "http://[::1]:80", None, 200),
        ("other.test", "http://other.test", None, 400),
    ],
)
def test_only_our_own_page_gets_in(server, host, origin, site, expected):
    assert status(server.url, host, origin, site) == expected


@pytest.mark.parametrize("name", ["*", "a b", "name:port", "a,b"])
def test_a_name_that_could_never_match_is_refused(refused, name):
    message = refused("pegwise", "serve", "--port", 0, "--db", "db", "--allow-host", name)
    assert "NAME or NAME:PORT" in message


@needs_nginx
def test_behind_nginx_on_another_port(server, tmp_path):
    passing = f"location / {{ include /etc/nginx/proxy_params; proxy_pass {server.url}; }}"
    with nginx(tmp_path, passing) as port:
        url, host = f"http://127.0.0.1:{port}", f"games.test:{port}"
        assert status(url, host, f"http://{host}") == 200
        assert status(url, f"127.0.0.1:{port}", url) == 200
        assert status(url, host, f"http://other.test:{port}") == 403
        assert status(url, f"other.test:{port}", f"http://other.test:{port}") == 400
