"""The bodies of requests and replies."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...games.rules import MAX_GUESSES
from ...games.setup import MAX_BOARDS
from ...play.advice import CANDIDATES_SHOWN, Advice
from ...play.review import Lesson, Move
from ...positions.codemakers import Status

MAX_ROWS, MAX_LISTED = MAX_GUESSES - 1, 20_000

Text = Annotated[str, Field(max_length=60)]
Name = Annotated[str, Field(min_length=1, max_length=24)]
Number = Annotated[int, Field(ge=1, le=MAX_ROWS)]


class Request(BaseModel):
    """A misspelt field is an error, and is not passed over."""

    model_config = ConfigDict(extra="forbid")


class Rules(Request):
    """Which game. Without `game`, it is the one that the server was started with."""

    game: Text | None = Field(None, examples=["4x6", "wordle"])
    mode: Literal["normal", "hard", "strict"] | None = None
    repeats: Literal["any", "guesses", "none"] | None = None
    items: str | None = Field(None, description="The text of a table of items, in place of `game`.")
    boards: int | None = Field(None, ge=1, le=MAX_BOARDS, description="By default, the game's own.")
    headings: list[str] | None = Field(None, description="Of items: the names', then those shown.")
    column: dict[str, str] | None = Field(None, description="Of items: rules, by heading.")
    codemaker: Literal["fixed", "adversary"] | None = None
    answers: list[Text] | None = Field(None, description="Words, in place of the built-in lists.")


class File(Request):
    """The text of a table of items."""

    items: str


class Reading(BaseModel):
    """One way to read a table."""

    layout: str = Field(examples=["its first row has the headings"])
    headings: list[str]
    rows: list[list[str]]
    chosen: list[int] = Field(description="The likely columns, from 0, that of the names first.")
    rules: list[str] = Field(description="The likely rule of every column.")


class Readings(BaseModel):
    """The likeliest first."""

    readings: list[Reading]


class NewPuzzle(Rules):
    """Without a secret, one is drawn at random."""

    rows: Number | None = Field(None, description="By default, the `rows` of its board.")
    secret: Text | None = None


class NewGame(NewPuzzle):
    """A seed gives the secret that it gives to `pegwise play`."""

    seed: int | None = None


class NewDuel(NewPuzzle):
    """The creator hides the first secret."""

    name: Name = "Player 1"


class Joining(Request):
    """With `key`, random text of the second player's own, joining again gives the same seat."""

    name: Name = "Player 2"
    key: Annotated[str, Field(min_length=20, max_length=60)] | None = None


class Guess(Request):
    """With `row`, from 1, sending the same guess again changes nothing."""

    guess: Text = Field(examples=["1122"])
    row: Number | None = None


class DuelGuess(Guess):
    """With `round`, a guess that arrives late cannot land in a later round."""

    round: Number | None = None


class Resignation(Request):
    """With `round`, one that arrives late cannot give up a later round."""

    round: Number | None = None


class Hiding(Request):
    """The secret of a round. Sending it again changes nothing."""

    secret: Text
    round: Number


class Played(BaseModel):
    """A row."""

    guess: Text
    feedback: str = Field(
        max_length=61 * MAX_BOARDS, description="Of each open board, with slashes."
    )


class Elsewhere(Rules):
    """Rows from a game that is played elsewhere."""

    moves: list[Played] = Field([], max_length=MAX_ROWS)
    exclude: list[Text] = Field([], max_length=MAX_LISTED, description="Such as past answers.")


class Question(Elsewhere):
    """Rows, and what to say of them."""

    top: int = Field(1, ge=0, le=10, description="How many guesses to suggest.")
    listed: int = Field(CANDIDATES_SHOWN, ge=0, le=MAX_LISTED, description="How many secrets.")
    rate: list[Text] = Field([], max_length=10, description="Guesses to compare with the best.")


class Grading(Elsewhere):
    """With `row`, from 1, only that one is graded."""

    row: Number | None = None


class Pasting(Rules):
    """A game as a player pastes it."""

    text: str = Field(max_length=20_000)


class Grids(BaseModel):
    """The rows of each board."""

    grids: list[list[Played]]
    mode: str | None = Field(None, description="If the text says in which it was played.")


class Scoring(Rules):
    """The guesses of a game that was played elsewhere, and its secret."""

    secret: Text
    guesses: list[Text] = Field(max_length=MAX_ROWS)


class Scores(BaseModel):
    """The feedback that each guess should have got."""

    feedbacks: list[str]


class Board(BaseModel):
    """What a page needs to draw a game."""

    name: str
    kind: str = Field(examples=["pegs", "words", "table"])
    mode: str
    length: int
    symbols: list[str] = Field(description="The colors' symbols, or the alphabet.")
    feedback: str = Field(examples=["keys", "black", "mask", "count", "text"])
    help: str = Field(description="What the feedback means.")
    feedbacks: list[str] = Field(description="Each kind, the win last, unless keys or a mask.")
    codes: list[str] = Field(description="The guesses, if they are names, or a few words.")
    repeats: str | None = Field(description="Where a color may repeat, if there are colors.")
    rows: int = Field(description="Those of a new game, unless it asks for others.")
    boards: int
    codemaker: str
    headings: list[str] = Field(description="For items: the columns after the name.")
    cells: list[list[str]] = Field(description="For items: those columns of each of `codes`.")
    marks: list[str] = Field(description="For items: the letters that each column can get.")
    twins: bool = Field(description="For items: whether one may be all green and yet not win.")


class Grid(BaseModel):
    """One of several boards."""

    moves: list[Played]
    solved: bool
    secret: str | None


class Round(BaseModel):
    """A game. Its secret is null for the code breaker until it is over."""

    board: Board
    rows: int
    moves: list[Played]
    status: Status
    secret: str | None
    given_up: bool
    grids: list[Grid] = Field(description="Empty for a game of one board.")


class GameView(Round):
    """A game for one player. Whoever has the id may play it."""

    id: str


class Player(BaseModel):
    """A setter scores a point for each guess that the breaker makes, and one more for a loss."""

    name: str | None = Field(description="Null until this player joins.")
    score: int


class PastRound(BaseModel):
    """A round of a duel that is over, with this player's role in it."""

    role: Literal["setter", "breaker"]
    moves: list[Played]
    status: Status
    secret: str
    points: int = Field(description="What the setter scored.")


class DuelView(BaseModel):
    """Two players' games, as one of them may see them."""

    token: str
    invite: str | None = Field(description="Lets one other player join, once.")
    you: Player
    other: Player
    round: int
    role: Literal["setter", "breaker"]
    game: Round
    is_host: bool
    earlier: list[PastRound]


class Link(BaseModel):
    """A puzzle."""

    id: str


class Count(BaseModel):
    """The secrets that fit."""

    remaining: int
    exact: bool


class Hint(Count):
    """The guess with the best chance within the rows left, and then the fewest guesses."""

    guess: str
    proven: bool
    win_chance: float | None = Field(description="Within the rows left; null if not known.")


@dataclass(frozen=True, kw_only=True)
class Answer(Advice):
    """What to play, or what went wrong."""

    board: Board
    guess: str | None
    proven: bool
    win_chance: float | None


@dataclass(frozen=True, kw_only=True)
class Graded(Lesson, Move):
    """A graded move, with what its `best` guess would have done, if the secret is known."""

    best_feedback: str | None
    best_after: int | None


class Review(BaseModel):
    """A game, graded."""

    moves: list[Graded]
    best_game: list[Played] = Field(description="With the last row: what advice would have played.")


class Problem(BaseModel):
    """One line that says what was wrong. For a code that is refused, the other fields say why."""

    detail: str
    refusal: Literal["not-a-guess", "not-a-secret", "mode"] | None = None
    row: int | None = Field(None, description="The row that the mode holds against the guess.")
    objection: str | None = Field(None, description="What the mode demands after that row.")
    would_get: str | None = Field(None, description="That row's feedback, were this the secret.")
