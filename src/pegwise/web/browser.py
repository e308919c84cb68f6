"""The host of the static site. It runs in a Web Worker, and keeps nothing between requests.

The page sends each request with the stored records that it is about, and stores those that come
back. A puzzle is not stored at all: it travels in its own id.
"""

import json
import warnings
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import shake_128
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ..errors import PegwiseError
from ..games.game import Game, Pegs
from ..reading.records import AS_IT_STANDS
from .service import solo
from .service.context import Context, Question, Record, Reply, game_from, new_id, stored_rules
from .service.errors import NotFoundError, problem_of
from .service.routes import ALONE, Route

SALT_BYTES, MAX_PUZZLE_BYTES = 6, 1 << 21
PUZZLE_VERSION = 2


class Records:
    """A `Store` over the records of one request, under keys such as `games ID`."""

    def __init__(self, given: dict[str, Any]) -> None:
        self._given, self.changed = given, dict[str, Any]()
        self.next_id: str | None = None

    def find(self, table: str, **columns: object) -> list[Record]:
        record = (self._given | self.changed).get(f"{table} {columns['id']}")
        return [record] if record else []

    def insert(self, table: str, **columns: object) -> str:
        key, self.next_id = self.next_id or new_id(), None
        self.changed[f"{table} {key}"] = {"id": key, "guesses": "[]", "given_up": False, **columns}
        return key

    def update(self, table: str, key: str, **columns: object) -> None:
        self.changed[f"{table} {key}"] = {**self.find(table, id=key)[0], **columns}

    def rules_id(self, game: Game) -> str:
        key, text = stored_rules(game)
        self.changed[f"rules {key}"] = urlsafe_b64encode(zlib.compress(text.encode())).decode()
        return key

    def game(self, rules_id: str) -> Game:
        if not (text := (self._given | self.changed).get(f"rules {rules_id}")):
            raise NotFoundError("this browser no longer has the rules of that game")
        return game_from(zlib.decompress(urlsafe_b64decode(text)).decode())


def _masked(data: bytes, salt: bytes) -> bytes:
    """Keep a secret from a glance. Whoever reads this code can undo it."""
    return bytes(map(int.__xor__, data, shake_128(salt).digest(len(data))))


def _new_puzzle(context: Context, **puzzle: Any) -> Reply:
    secret = solo.hidden_by_a_friend(Context(Records({}), context.usual_game), **puzzle)["secret"]
    facts = {"is_chosen": puzzle.get("secret") is not None, **puzzle, "secret": secret}
    salt = bytes([PUZZLE_VERSION]) + new_id().encode()[: SALT_BYTES - 1]
    packed = salt + _masked(zlib.compress(json.dumps(facts).encode()), salt)
    return {"id": urlsafe_b64encode(packed).decode().rstrip("=")}


def _try_puzzle(context: Context, id: str) -> Reply:
    try:
        salt, masked = (packed := urlsafe_b64decode(f"{id}=="))[:SALT_BYTES], packed[SALT_BYTES:]
        if not 1 <= salt[0] <= PUZZLE_VERSION:
            raise ValueError(id)
        unpacking = zlib.decompressobj()
        puzzle = json.loads(unpacking.decompress(_masked(masked, salt), MAX_PUZZLE_BYTES))
        if not unpacking.eof:
            raise ValueError(id)
        if salt[0] == 1 and "items" in puzzle:  # That version had no choice of columns.
            puzzle["headings"] = AS_IT_STANDS
        columns = solo.hidden_by_a_friend(context, **puzzle)
    except (ValueError, LookupError, TypeError, zlib.error):
        raise NotFoundError("there is no such puzzle; check the link") from None
    return solo.get_game(context, context.store.insert("games", **columns))


ROUTES: dict[str, Route] = ALONE | {
    "POST puzzles": _new_puzzle,
    "POST puzzles/{id}/games": _try_puzzle,
}


def handle(message: str) -> str:
    """Answer `{path, body, records}` with `{status, reply, records}`, both as JSON."""
    request = json.loads(message)
    context = Context(records := Records(request["records"]), Pegs())
    try:
        with warnings.catch_warnings(action="ignore"):
            # The page may have begun a game while the engine was loading.
            for record in (r for r in request["records"].values() if isinstance(r, dict)):
                if "wanted" in record:
                    records.next_id = record["id"]
                    solo.new_game(context, **record["wanted"])
            reply = _answer(context, request["path"], request.get("body"))
    except PegwiseError as error:
        status, problem = problem_of(error)
        return json.dumps({"status": status, "reply": problem, "records": {}})
    return json.dumps({"status": 200, "reply": reply, "records": records.changed})


def _answer(context: Context, address: str, body: dict[str, Any] | None) -> Reply:
    _, _, path, query, _ = urlsplit(address)
    words, fields = path.split("/"), {name: int(value) for name, value in parse_qsl(query)}
    named = {"id": words[1]} if words[1:] else {}
    pattern = "/".join([words[0], *["{id}"] * len(named), *words[2:]])
    if (route := ROUTES.get(f"{'GET' if body is None else 'POST'} {pattern}")) is None:
        raise NotFoundError("that needs a server")
    reply = route(context, **named, **fields, **body or {})
    return reply.function(reply.game, **reply.arguments) if isinstance(reply, Question) else reply
