"""The host of the static site, outside a browser."""

import json
from pathlib import Path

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


def test_a_link_keeps_the_columns_and_rules_of_items():
    rules = {"headings": ["Name", "Size"], "column": {"Size": "near:1"}, "secret": "B"}
    link = Page().ask("puzzles", {"items": "id,Name,Size\n1,A,5\n2,B,6\n", **rules})["id"]
    game = (friend := Page()).ask(f"puzzles/{link}/games", {})
    assert friend.ask(f"games/{game['id']}/guesses", {"guess": "A"})["moves"][0]["feedback"] == "u"


def test_a_stored_game_and_link_from_before_columns_were_chosen():
    stored = json.loads((Path(__file__).parents[1] / "release/formats-3/site.json").read_text())
    page = Page(stored["records"])
    game = page.ask(f"puzzles/{stored['link']}/games", {})
    played = page.ask(f"games/{game['id']}/guesses", {"guess": "Ahri"})["moves"]
    assert played == page.ask(f"games/{stored['game']}")["moves"]
    assert played == [{"guess": "Ahri", "feedback": "hbb"}]
