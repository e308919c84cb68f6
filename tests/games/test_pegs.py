import pickle
from itertools import permutations, product

import pytest
from reference import peg_feedback

import pegwise
from pegwise import Pegs
from pegwise.games.game import rules_of


@pytest.mark.parametrize(
    ("guess", "secret", "feedback"),
    [
        ("1122", "1234", "1b1w"),
        ("1111", "1234", "1b0w"),
        ("21", "12", "0b2w"),
        ("1111", "1544", "1b0w"),
        ("2221", "1544", "0b1w"),
        ("4414", "1544", "1b2w"),
        ("5144", "1544", "2b2w"),
        ("4451", "1544", "0b4w"),
        ("4166", "1566", "2b1w"),
    ],
)
def test_cases_that_other_programs_got_wrong(guess, secret, feedback):
    assert str(Pegs(len(guess), 6).score(guess, secret)) == feedback


@pytest.mark.parametrize("text", ["1A22", "1 a 2 2", "1,A,2,2", " 1, a, 2, 2\r\n"])
def test_spellings_of_a_code(text):
    assert Pegs(4, 12).score(text, "1A22").won


@pytest.mark.parametrize(
    ("game", "text", "code"),
    [
        (Pegs(), "red red blue green", "1125"),
        (Pegs(feedback="black"), "Red, Red, Blue, PINK", "1126"),
        (Pegs(symbols="RBPYGK"), "pink purple red green", "KPRG"),
        (Pegs(2, 16), "blue gray", "2B"),
        (Pegs(3, 3, symbols="DER"), "red", "RED"),
    ],
)
def test_the_names_of_colors(game, text, code):
    assert game.score(text, code).won


@pytest.mark.parametrize(
    ("game", "text"),
    [(Pegs(), "red red red"), (Pegs(1, 6), "orange"), (Pegs(1, 6, symbols="RGBYOW"), "green")],
)
def test_names_that_are_not_the_boards(game, text):
    with pytest.raises(pegwise.UnreadableError):
        game.score(text, game.secrets[0])


def test_a_reply_is_refused_in_the_protocols_own_words():
    with pytest.raises(pegwise.ImpossibleFeedbackError, match="3 red and 1 white"):
        rules_of(Pegs()).encode_reply("1 3")


@pytest.mark.parametrize("text", ["", "112", "11223", "1127", "11-22", "１１２２", 1122, None])
def test_unreadable_codes(text):
    with pytest.raises(pegwise.UnreadableError):
        Pegs().score(text, "1122")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        *[(text, "1b2w") for text in ("1b2w", "2w1b", "BWW", "wRw", "1R 2W", "1b,2w")],
        *[(text, "1b2w") for text in ("1A2B", "1b2c", "1 bull 2 cows", "2 Cows, 1 Bull")],
        ("1 black and 2 whites", "1b2w"),
        ("2B", "2b0w"),
        ("1b", "1b0w"),
        ("3w", "0b3w"),
        ("-", "0b0w"),
    ],
)
def test_spellings_of_feedback(text, meaning):
    game = Pegs()
    assert str(game.feedbacks[rules_of(game).encode_feedback(text)]) == meaning


@pytest.mark.parametrize("text", ["", "1 2", "12", "0", "1b1b", "b1", "1x", "1A", "9" * 5000 + "b"])
def test_unreadable_feedback(text):
    with pytest.raises(pegwise.UnreadableError):
        rules_of(Pegs()).encode_feedback(text)


@pytest.mark.parametrize("repeats", ["any", "guesses", "none"])
@pytest.mark.parametrize(("pegs", "colors"), list(product(range(1, 5), range(2, 7))))
def test_feedback_is_impossible_exactly_when_no_guess_gets_it(pegs, colors, repeats):
    if repeats != "any" and pegs > colors:
        with pytest.raises(pegwise.OptionError, match="no secret"):
            Pegs(pegs, colors, repeats=repeats)
        return
    game = Pegs(pegs, colors, repeats=repeats)
    occurring = {str(game.feedbacks[i]) for i in set(pegwise.score_matrix(game).ravel().tolist())}
    for black, white in product(range(pegs + 2), repeat=2):
        if (text := f"{black}b{white}w") in occurring:
            assert str(game.feedbacks[rules_of(game).encode_feedback(text)]) == text
        else:
            with pytest.raises(pegwise.ImpossibleFeedbackError):
                rules_of(game).encode_feedback(text)


def test_the_order_of_feedbacks():
    assert " ".join(map(str, Pegs().feedbacks)) == (
        "0b0w 0b1w 1b0w 0b2w 1b1w 2b0w 0b3w 1b2w 2b1w 3b0w 0b4w 1b3w 2b2w 4b0w"
    )


def test_codes_are_sequences_in_symbol_order():
    game = Pegs(3, 4, repeats="guesses", symbols="RBPY")
    for codes, expected in (
        (game.guesses, product("RBPY", repeat=3)),
        (game.secrets, permutations("RBPY", 3)),
    ):
        expected = ["".join(code) for code in expected]
        assert list(codes) == codes[:] == expected
        assert [codes.index(code) for code in expected] == list(range(len(expected)))
    assert "RRB" in game.guesses
    assert "RRB" not in game.secrets
    with pytest.raises(pegwise.IllegalGuessError, match="no secret"):
        game.score("RRB", "RRB")


def test_the_largest_board_is_never_listed():
    game = Pegs(12, 16)
    assert len(game.secrets) == pegwise.Position(game).count == 16**12
    assert game.secrets[-1] == "G" * 12
    guess, secret = game.guesses[123_456_789_012], game.secrets[98_765_432_101_234]
    assert str(game.score(guess, secret)) == peg_feedback(guess, secret)


def test_named_games():
    assert pegwise.game() == pegwise.game("classic") == pegwise.game("4X6") == Pegs(4, 6)
    assert pegwise.game("super") == Pegs(5, 8)
    assert pegwise.game("bulls-and-cows") == Pegs(4, 10, repeats="none", symbols="0123456789")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *[(name, {}) for name in ("13x6", "0x6", "4x1", "4x17", "4x", "chess", "", "4x6x2")],
        ("classic", {"repeats": "none"}),
        ("bulls-and-cows", {"repeats": "any"}),
        ("4x6", {"repeats": "some"}),
        ("4x6", {"mode": "hard"}),
        *[("4x6", {"symbols": symbols}) for symbols in ("RBPYG", "RBPYGr", "RBPYG-", "")],
    ],
)
def test_bad_options(name, options):
    with pytest.raises(pegwise.OptionError):
        pegwise.game(name, **options)


def test_a_game_is_an_immutable_value():
    game = Pegs(4, 6, symbols="äöüßéñ")
    assert pickle.loads(pickle.dumps(game)) == game != Pegs(4, 6)
    assert eval(repr(game)) == game
    assert game.score("ÄÖÜß", "a\u0308öüß").won
    with pytest.raises(AttributeError):
        game.pegs = 5
