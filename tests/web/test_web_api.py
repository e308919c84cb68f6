import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from server import Server

import pegwise
from pegwise.web.server import store


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "db", "--allow-host", "games.test") as server:
        yield server


@pytest.fixture
def api(server):
    with server.client() as client:
        yield client


def post(api, path, status=200, **body):
    response = api.post(path, json=body)
    assert response.status_code == status, response.text
    return response.json()


def test_a_game_keeps_its_secret_until_it_ends(api):
    assert api.post("/games").json()["rows"] == 15
    path = f"/games/{post(api, '/games', seed=1, rows=2)['id']}"
    game = post(api, f"{path}/guesses", guess="1 1 2 2")
    assert game["moves"] == [{"guess": "1122", "feedback": "0b2w"}]
    assert (game["status"], game["secret"]) == ("playing", None)
    assert api.get(f"{path}/review").status_code == 409
    assert api.get(f"{path}/count").json() == {"remaining": 96, "exact": True}
    assert api.get(f"{path}/hint").json()["proven"]
    game = post(api, f"{path}/guesses", guess="1111")
    assert (game["status"], game["secret"]) == ("lost", "2341")
    post(api, f"{path}/guesses", 409, guess="2341")
    assert len(api.get(f"{path}/review").json()["moves"]) == 2


def test_a_guess_sent_many_times_at_once_takes_one_row(api):
    path = f"/games/{post(api, '/games', secret='6666')['id']}/guesses"
    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(lambda _: post(api, path, guess="1122", row=1), range(8)))
    assert [len(game["moves"]) for game in games] == [1] * 8
    post(api, path, 409, guess="1123", row=1)
    post(api, path, 409, guess="1123", row=3)


@pytest.mark.slow
def test_an_acknowledged_guess_survives_a_kill(tmp_path):
    with Server(tmp_path / "db") as server, server.client() as api:
        path = f"/games/{post(api, '/games', game='wordle', secret='house')['id']}"
        game = post(api, f"{path}/guesses", guess="crane")
        server.kill()
        server.start()
        assert api.get(path).json() == game


def test_each_duelist_can_make_only_their_own_moves(api):
    first = post(api, "/duels", secret="1566", name="<b>Ada</b>", rows=3)
    second = post(api, f"/invitations/{first['invite']}", name="Bo")
    setter, breaker = (f"/duels/{view['token']}" for view in (first, second))
    post(api, f"/invitations/{first['invite']}", 409)
    assert api.get(f"/duels/{first['invite']}").status_code == 404
    assert (second["game"]["secret"], second["other"]["name"]) == (None, "<b>Ada</b>")
    assert first["token"] not in str(second)
    assert second["token"] not in api.get(setter).text
    post(api, f"{setter}/guesses", 409, guess="1566")
    post(api, f"{setter}/resignation", 409)
    for number in (1, 2):
        post(api, f"{breaker}/secrets", 409, secret="1566", round=number)
    post(api, f"{breaker}/guesses", guess="1111")
    assert post(api, f"{breaker}/guesses", guess="1566")["other"]["score"] == 2
    post(api, f"{setter}/secrets", 409, secret="2222", round=2)
    for _ in range(2):
        assert post(api, f"{breaker}/secrets", secret="2222", round=2)["role"] == "setter"
    assert api.get(setter).json()["game"]["secret"] is None
    post(api, f"{setter}/resignation", 409, round=1)
    assert post(api, f"{setter}/resignation")["other"]["score"] == 4


def test_joining_again_and_inviting_again(api):
    host = post(api, "/duels", secret="1566")
    seat, invite = f"/duels/{host['token']}", f"/invitations/{host['invite']}"
    guest, again = (post(api, invite, key="k" * 20)["token"] for _ in range(2))
    assert guest == again
    post(api, invite, 409, key="x" * 20)
    post(api, f"/duels/{guest}/invitations", 409)
    post(api, f"/duels/{guest}/guesses", guess="1566")
    post(api, f"/duels/{guest}/secrets", secret="2222", round=2)
    post(api, f"{seat}/invitations", 409)  # The host could join, and see the guest's secret.
    post(api, f"{seat}/resignation")
    fresh = post(api, f"{seat}/invitations")["invite"]
    assert api.get(f"/duels/{guest}").status_code == 404
    post(api, invite, 404, key="k" * 20)
    view = post(api, f"/invitations/{fresh}")
    assert (view["you"]["score"], view["earlier"][0]["secret"]) == (16, "1566")


def test_a_refusal_says_why_in_fields(api):
    path = f"/games/{post(api, '/games', mode='strict', secret='1566')['id']}/guesses"
    post(api, path, guess="1122")
    problem = post(api, path, 422, guess="3333")
    assert (problem["refusal"], problem["row"], problem["would_get"]) == ("mode", 1, "0b0w")
    for repeats, refusal in (("guesses", "not-a-secret"), ("none", "not-a-guess")):
        assert post(api, "/games", 422, repeats=repeats, secret="1123")["refusal"] == refusal


def test_a_puzzle_gives_everyone_a_game_of_their_own(api):
    puzzle = post(api, "/puzzles", secret="1566")
    one, two = (post(api, f"/puzzles/{puzzle['id']}/games") for _ in range(2))
    assert post(api, f"/games/{one['id']}/guesses", guess="1566")["status"] == "won"
    assert api.get(f"/games/{two['id']}").json()["secret"] is None


@pytest.mark.parametrize(
    "body",
    [
        {"game": "13x6"},
        {"game": "/etc/passwd"},
        {"answers": "a.txt"},
        {"rows": 200},
        {"secret": "7"},
    ],
)
def test_a_bad_request_gets_one_line(api, body):
    assert "\n" not in post(api, "/games", 422, **body)["detail"]


def test_the_guards(api, server):
    def status(**headers):
        return api.post("/games", headers=headers).status_code

    assert status(Host="games.test") == status(Origin=server.url) == 200
    assert (status(Host="other.test"), status(Origin="http://other.test")) == (400, 403)
    assert api.post("/games", content=b" " * 4_200_000).status_code == 413
    assert "default-src 'self'" in api.get(server.url).headers["content-security-policy"]


@pytest.mark.slow
def test_a_database_that_cannot_be_written_loses_nothing(tmp_path):
    with Server(tmp_path / "db") as server, server.client() as api:
        path = f"/games/{post(api, '/games', secret='6666')['id']}/guesses"
        with closing(sqlite3.connect(server.db)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "nothing was saved" in post(api, path, 507, guess="1122")["detail"]
        assert len(post(api, path, guess="1123")["moves"]) == 1


def test_a_full_store_drops_only_old_games(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_STORED", 2)
    with closing(store.Store(tmp_path / "db")) as db, db.transaction():
        columns = {"rules": db.rules_id(pegwise.Pegs()), "rows": 1, "secret": "1111"}
        db.insert("games", **columns, changed=0)
        for _ in range(3):
            db.insert("puzzles", **columns, changed=0)
        assert len(db.find("games", rows=1)) == 1
        kept = {db.insert("games", **columns) for _ in range(2)}
        with pytest.raises(pegwise.PegwiseError, match="limit of 2"):
            db.insert("games", **columns)
        assert {game["id"] for game in db.find("games", rows=1)} == kept


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            f"PRAGMA application_id = {int.from_bytes(b'pegw')}; PRAGMA user_version = 2;",
            "version 2",
        ),
        ("", "not a pegwise games database"),
    ],
)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, refused, script, message):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript(f"CREATE TABLE t (x); {script}")
    before = (tmp_path / "db").read_bytes()
    assert message in refused("pegwise", "serve", "--port", 0, "--db", "db")
    assert (tmp_path / "db").read_bytes() == before


def test_sqlite_mistakes_no_file_and_no_name(tmp_path, refused, monkeypatch):
    (tmp_path / "db").write_text("x")
    assert "not a pegwise games database" in refused("pegwise", "serve", "--port", 0, "--db", "db")
    assert (tmp_path / "db").read_text() == "x"
    if sys.platform != "win32":
        monkeypatch.chdir(tmp_path)
        store.Store(":memory:").close()
        assert (tmp_path / ":memory:").stat().st_size


def test_several_boards(api):
    path = f"/games/{post(api, '/games', game='2x3', boards=2, secret='12/33')['id']}"
    game = post(api, f"{path}/guesses", guess="12")
    assert (game["moves"][0]["feedback"], game["secret"]) == ("2b0w/0b0w", None)
    assert [grid["secret"] for grid in game["grids"]] == ["12", None]
    assert api.get(f"{path}/hint").json()["guess"] == "33"
    assert post(api, f"{path}/rematch")["board"]["boards"] == 2
    post(api, "/puzzles", 422, boards=2)


def test_a_port_in_use_and_a_missing_extra(refused, server):
    assert "--port" in refused("pegwise", "serve", "--port", server.port, "--db", "db")
    program = "import sys; sys.modules['fastapi'] = None; from pegwise.cli import main; main()"
    assert "pegwise[web]" in refused(sys.executable, "-c", program, "serve")


@pytest.mark.slow
def test_the_api_keeps_to_its_schema(run, server):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    options = [
        "--checks",
        checks,
        "--max-examples",
        10,
        "--seed",
        1,
        "--phases",
        "examples,fuzzing",
    ]
    done = run("schemathesis", "run", f"{server.url}/openapi.json", *options)
    assert done.returncode == 0, done.stdout
