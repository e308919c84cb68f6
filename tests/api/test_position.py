import pickle

import pytest
import reference

import pegwise
from pegwise import Pegs, Position


def test_rows_narrow_the_secrets(backend):
    start = Position(Pegs())
    position = start.after("1122", "1b1w")
    assert position.candidates() == reference.split("1122", Pegs().secrets)["1b1w"]
    assert (start.count, position.count, position.exact) == (1296, 208, True)
    assert position.candidates(2) == ["1233", "1234"]
    assert position == Position(Pegs(), position.history) != start
    assert pickle.loads(pickle.dumps(position)).count == 208


def test_each_kind_of_mistake_has_its_own_error():
    position = Position(Pegs(mode="strict")).after("1122", "0b0w")
    for guess, feedback, error in [
        ("33", "1b", pegwise.UnreadableError),
        ("3344", "1 1", pegwise.UnreadableError),
        ("1344", "1b", pegwise.IllegalGuessError),
        ("3344", "3b1w", pegwise.ImpossibleFeedbackError),
        ("3456", "0b0w", pegwise.ContradictionError),
    ]:
        with pytest.raises(pegwise.PegwiseError) as caught:
            position.after(guess, feedback)
        assert caught.type is error


def test_a_contradiction_names_its_row():
    position = Position(Pegs(5, 6)).after("12345", "0b5w")
    with pytest.raises(pegwise.ContradictionError, match=r"row 2 \(45132=1b0w\)"):
        position.after("45132", "1b0w")


def test_a_history_must_be_pairs():
    with pytest.raises(pegwise.UnreadableError):
        Position(Pegs(), ["1122=1b"])


def test_nothing_follows_the_win():
    position = Position(Pegs()).after("1234", "4b")
    assert position.solved
    assert position.candidates() == ["1234"]
    with pytest.raises(pegwise.IllegalGuessError):
        position.after("1234", "4b")


def test_figures_of_a_ranking(backend):
    position = Position(Pegs(3, 4)).after("112", "1b")
    secrets = position.candidates()
    ranked = position.rank(top=None, strategy="expected-size")
    assert sorted(entry.guess for entry in ranked) == list(position.game.guesses)
    assert ranked[0].guess == position.best("expected-size")
    assert [e.expected_size for e in ranked] == sorted(e.expected_size for e in ranked)
    for entry in ranked:
        sizes = [len(part) for part in reference.split(entry.guess, secrets).values()]
        assert (entry.largest, entry.parts) == (max(sizes), len(sizes))
        assert entry.possible == (entry.guess in secrets)


def test_a_long_ranking_gives_each_guess_its_own_figures():
    weights = {code: 1 + number % 5 for number, code in enumerate(Pegs().secrets)}
    position = Position(Pegs(), [("1122", "2b2w")], weights=weights)
    secrets, ranked = position.candidates(), position.rank(None)
    whole = sum(map(weights.get, secrets))
    assert sorted(entry.guess for entry in ranked) == list(Pegs().guesses)
    for entry in ranked:
        parts = reference.split(entry.guess, secrets)
        assert entry.split == {feedback: len(part) for feedback, part in parts.items()}
        left = sum(weights[secret] * len(part) for part in parts.values() for secret in part)
        assert entry.expected_size == pytest.approx(left / whole)


def test_the_entropy_of_the_classic_opener():
    best = Position(Pegs()).rank(top=1, strategy="entropy")[0]
    assert (best.guess, round(best.entropy, 3)) == ("1234", 3.057)


@pytest.mark.parametrize(
    "options",
    [{"strategy": "clever"}, {"threads": 0}, {"max_guesses": 0}, {"memory": "lots"}, {"memory": 5}],
)
def test_bad_options(options):
    with pytest.raises(pegwise.OptionError):
        Position(Pegs()).best(**options)


def test_every_public_name_loads():
    for name in pegwise.__all__:
        assert getattr(pegwise, name).__name__ == name
