"""Each way to play or study a game, as a function from a `Case` to what it showed.

What they show is in one dict, so that any two can be compared. Keys are (figure, rows played).
"""

import json
from functools import partial
from typing import NamedTuple

import pegwise
from pegwise import envs
from pegwise.games.dictionary import for_players
from pegwise.web.browser import ROUTES, Records
from pegwise.web.service.context import Context, Question

FRONT_ENDS = {}


class Case(NamedTuple):
    game: pegwise.Game
    flags: list
    """The game, its boards and its weights, for a command."""
    options: dict
    """Its boards and its weights, for a function."""
    seed: int
    secret: str | None
    """The adversary has none."""
    rows: list
    allowed: int
    run: object

    @property
    def guesses(self):
        return [guess for guess, _ in self.rows]


def front_end(*covered, is_own):
    """Registers a function, and the commands, routes or classes that it goes through.

    One that `is_own` knows that the secret is a listed answer. A game played elsewhere may not.
    """

    def register(function):
        FRONT_ENDS[function.__name__] = function, covered, is_own
        return function

    return register


def command(case, *words, stdin=""):
    done = case.run("pegwise", words[0], "--json", *case.flags, *words[1:], stdin=stdin)
    if done.returncode == 2:
        raise pegwise.OptionError(done.stderr)
    assert done.returncode == 0, done.stderr + done.stdout
    return json.loads(done.stdout)


def of_advice(played, advice):
    best = advice["suggestions"][0] if advice["suggestions"] else {"proven": True}
    return {("count", played): advice["remaining"], ("proven", played): best["proven"]}


def of_moves(moves):
    shown = {}
    for played, move in enumerate(moves):
        assert move["regret"] >= 0
        shown |= {("count", played): move["before"], ("count", played + 1): move["after"]}
        shown |= {("feedback", played): move["feedback"]}
        shown |= {("regret", played): move["regret"]} if move["exact"] else {}
    return shown


@front_end("Match", is_own=True)
def match(case):
    own = pegwise.Match(case.game, seed=case.seed, rows=case.allowed, **case.options)
    for guess in case.guesses[:1]:
        own.guess(guess)
    advice = own.hint(3)
    shown = of_advice(1, vars(advice) | {"suggestions": list(map(vars, advice.suggestions))})
    for guess in case.guesses[1:]:
        own.guess(guess)
    own.give_up()
    graded = own.review()
    assert "Review" in repr(graded)
    assert "<table>" in graded._repr_html_()
    return shown | of_moves(map(vars, graded))


@front_end("play", is_own=True)
def play(case):
    typed = "\n".join([*case.guesses[:1], "?", *case.guesses[1:], "!\n"])
    result = command(case, "play", "--seed", case.seed, "--rows", case.allowed, stdin=typed)
    assert case.secret in (result["secret"], None)
    return of_moves(result["moves"])


@front_end("assist", is_own=False)
def assist(case):
    def words(played):
        return "--max-guesses", case.allowed, "--", *map("=".join, case.rows[:played])

    as_text = case.run("pegwise", "assist", *case.flags, *words(None))
    assert (as_text.returncode, bool(as_text.stdout)) == (0, True), as_text.stderr
    return of_advice(1, command(case, "assist", *words(1)))


@front_end("review", is_own=False)
def review(case):
    limit, secret = ["--max-guesses", case.allowed], [f"--secret={case.secret}"] * bool(case.secret)
    words = [*limit, "--", *map("=".join, case.rows)]
    as_text = case.run(
        "pegwise", "review", "--quick", *case.flags, *limit, *secret, "--", *case.guesses
    )
    assert (as_text.returncode, "Regret" in as_text.stdout) == (0, True), as_text.stderr
    return of_moves(command(case, "review", *words)["moves"])


@front_end("Reviewer", is_own=False)
def log(case):
    reviewer = pegwise.Reviewer(case.game, max_guesses=case.allowed, quick=True, **case.options)
    (graded,) = reviewer.review_all([{"secret": case.secret, "guesses": ["?!", *case.guesses]}])
    assert [bad.number for bad in graded.bad_moves] == [1]
    last = reviewer.grade(case.rows[:-1], case.guesses[-1])
    assert not (last.exact and graded[-1].exact) or abs(last - graded[-1].regret) < 1e-9
    return of_moves(map(vars, graded))


@front_end("solve", "judge", is_own=True)
def solver_and_judge(case):
    """The solver is given the first guess, and then plays on by itself."""
    solver = ["pegwise-solver", *case.flags, f"--opener={case.guesses[0]}"]
    flags = [flag for flag in case.flags if not flag.startswith("--weights")]
    words = ["--sample=1", f"--seed={case.seed}", "--max-guesses=99", "--timeout=120", "--"]
    assert command(case._replace(flags=flags), "judge", *words, *solver)["passed"]
    return {}


@front_end("simulate", is_own=True)
def simulate(case):
    openers = [f"--opener={case.guesses[0]}"]
    assert command(case, "simulate", "--games=1", f"--seed={case.seed}", *openers)["games"] == 1
    return {}


def environment(case, make, act):
    env = make(game=case.game, rows=case.allowed, reward="regret", **case.options)
    env.reset(options={"secret": case.secret})
    shown = {}
    for played, guess in enumerate(case.guesses):
        _, reward, _, _, info = env.step(act(guess))
        reward, legal, exact = (
            each.item() if hasattr(each, "item") else each
            for each in (reward, info["legal"], info["exact"])
        )
        assert legal
        shown |= {("regret", played): -reward} if exact else {}
    return shown


@front_end("Codebreaker", is_own=True)
def by_index(case):
    return environment(case, envs.Codebreaker, case.game.guesses.index)


@front_end("CodebreakerText", is_own=True)
def in_words(case):
    return environment(case, envs.CodebreakerText, "<guess>{}</guess>".format)


@front_end("CodebreakerBatch", is_own=True)
def in_a_batch(case):
    return environment(case, partial(envs.make_vec, 1), lambda g: [case.game.guesses.index(g)])


def service(case):
    """Returns a function that calls a route of the page, which has no weights."""
    if "weights" in case.options:
        raise pegwise.OptionError("the page has no weights")
    context = Context(Records({}), for_players(case.game))

    def call(route, **body):
        reply = ROUTES[route](context, **body)
        if isinstance(reply, Question):
            reply = reply.function(reply.game, **reply.arguments)
        return json.loads(json.dumps(reply))

    return call


GAME = "games/{id}"


@front_end(
    *("POST games", f"POST {GAME}/guesses", f"POST {GAME}/resignation"),
    *(f"GET {GAME}/{question}" for question in ("count", "hint", "review")),
    is_own=True,
)
def page(case):
    call, shown = service(case), {}
    key = call("POST games", seed=case.seed, rows=case.allowed, **case.options)["id"]
    for played, guess in enumerate(case.guesses, 1):
        view = call(f"POST {GAME}/guesses", id=key, guess=guess)
        shown["count", played] = call(f"GET {GAME}/count", id=key)["remaining"]
        if played == 1 and view["status"] == "playing":
            shown["proven", 1] = call(f"GET {GAME}/hint", id=key)["proven"]
    assert case.secret in (call(f"POST {GAME}/resignation", id=key)["secret"], None)
    graded = of_moves(call(f"GET {GAME}/review", id=key)["moves"])
    assert all(graded[figure] == value for figure, value in shown.items() if figure in graded)
    return shown | graded


@front_end("POST advice", "POST rows", "POST reviews", is_own=False)
def helper(case):
    call, moves = service(case), [{"guess": g, "feedback": got} for g, got in case.rows[:1]]
    grids = call("POST rows", text="=".join(case.rows[0]), **case.options)["grids"]
    assert "/".join(rows[0]["feedback"] for rows in grids) == case.rows[0][1]
    (move,) = call("POST reviews", moves=moves, **case.options)["moves"]
    advice = call("POST advice", moves=moves, **case.options)
    assert move["after"] == advice["remaining"]
    return {("count", 1): advice["remaining"]}
