"""The host of the static site, outside a browser."""

import json

import pytest

from pegwise.web.browser import handle


class Page:
    def __init__(self, records=()):
        self.records = dict(records)

    def ask(self, path, body=None, status=200):
        answer = json.loads(
            handle(json.dumps({"path": path, "body": body, "records": self.records}))
        )
        assert answer["status"] == status, answer
        self.records |= answer["records"]
        return answer["reply"]


def test_a_game_that_the_page_began_gets_its_secret_once():
    page = Page({"games a": {"id": "a", "wanted": {"game": "2x3", "rows": 2}}})
    first = page.ask("games/a/guesses", {"guess": "12", "row": 1})
    assert page.ask("games/a") == first
    assert page.ask("games/a/guesses", {"guess": "13", "row": 1}, 409)["detail"].startswith("row 1")
    page.ask("games/a/resignation", {})
    assert len(page.ask("games/a/review?row=1")["moves"]) == 1


def test_a_puzzle_travels_in_its_link():
    link = Page().ask("puzzles", {"game": "wordle", "rows": 6, "secret": "guava"})["id"]
    game = (friend := Page()).ask(f"puzzles/{link}/games", {})
    assert (game["rows"], game["secret"]) == (6, None)
    assert friend.ask(f"games/{game['id']}/guesses", {"guess": "guava"})["status"] == "won"
    for damaged in (link[:-4], link[:9], "", f"B{link[1:]}", "%C3%A9"):
        Page().ask(f"puzzles/{damaged}/games", {}, 404)


@pytest.mark.parametrize("path", ["duels", "games/unknown/guesses"])
def test_what_it_does_not_have(path):
    Page().ask(path, {"guess": "1122"}, 404)
