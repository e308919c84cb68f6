"""Whatever is called proven or exact equals brute force, for the aim that the user was told of."""

import random
from itertools import product
from math import inf
from typing import NamedTuple

import pytest
import reference

import pegwise
from pegwise import Match, Pegs, Position, Words
from pegwise.evaluation import climb, evaluator

PENALTY = 10**6


class Case(NamedTuple):
    game: object
    feedback: object
    allows: object
    weights: dict | None
    rows: int | None
    secret: str
    guesses: list

    @property
    def history(self):
        return [(guess, self.feedback(guess, self.secret)) for guess in self.guesses]

    def totals(self, played, rows):
        """Returns the weight that is left after so many guesses, and each legal guess's total."""
        secrets, legal = list(self.game.secrets), list(self.game.guesses)
        for guess, reply in self.history[:played]:
            secrets = [s for s in secrets if self.feedback(guess, s) == reply]
            legal = [g for g in legal if not self.allows or self.allows(guess, reply, g)]
        left = rows - played if rows and rows > played else inf
        weight = sum(self.weights[s] if self.weights else 1 for s in secrets)

        def rest(guess, reply, part):
            later = [g for g in legal if not self.allows or self.allows(guess, reply, g)]
            options = {"feedback": self.feedback, "allows": self.allows, "weights": self.weights}
            return reference.least_total(later, part, left - 1, penalty=PENALTY, **options)

        def total(guess):
            parts = reference.split(guess, secrets, self.feedback).items()
            return weight + sum(rest(guess, *pair) for pair in parts if pair[1] != [guess])

        return weight, {guess: total(guess) for guess in legal}


def random_case(seed):
    rng = random.Random(seed)
    if seed % 3:
        words = rng.sample(["".join(word) for word in product("abcde", "abc", "ab")], 14)
        mode = rng.choice(["normal", "hard", "strict"])
        game = Words(words[: rng.randint(6, 11)], words, mode=mode)
        feedback, allows = reference.word_feedback, reference.word_rule(mode)
    else:
        game, feedback, allows = rng.choice([Pegs(2, 4), Pegs(3, 2)]), reference.peg_feedback, None
    weights = {s: rng.choice([1, 2, 9]) for s in game.secrets} if rng.random() < 0.4 else None
    secret, guesses = rng.choice(game.secrets), []
    for guess in rng.sample(list(game.guesses), rng.randint(1, 3)):
        is_legal = not allows or all(allows(g, feedback(g, secret), guess) for g in guesses)
        guesses += [guess] * (is_legal and guess != secret)
    return Case(game, feedback, allows, weights, rng.choice([None, 2, 3, 4]), secret, guesses)


def advised(case, played):
    """Yields the suggestions of each entry point, with the rows that the user was told of."""
    game, history, weights = case.game, case.history[:played], case.weights
    for strategy in ("auto", "optimal", "lookahead", "knuth"):
        yield Position(game, history, weights=weights).rank(3, strategy), None
        usual = 6 if isinstance(game, Words) else None
        yield pegwise.assist(game, history, strategy=strategy, weights=weights).suggestions, usual
        if case.rows and played < case.rows:
            match = Match(game, rows=case.rows, secret=case.secret, weights=weights)
            for guess, _ in history:
                match.guess(guess)
            yield match.position.rank(3, strategy), case.rows
            yield match.hint(3).suggestions, case.rows
    advice = pegwise.assist(game, history, max_guesses=case.rows, weights=weights)
    yield advice.suggestions, case.rows


@pytest.mark.parametrize("is_starved", [False, True])
@pytest.mark.sampled
def test_proven_guesses_and_chances(monkeypatch, is_starved):
    labels = set()
    if is_starved:
        monkeypatch.setattr(climb, "MOVE_WORK", 3000)
        monkeypatch.setattr(evaluator, "CHANCES_WORK", 3000)
    for case in map(random_case, range(100 * is_starved, 100 * is_starved + 20)):
        for played in {0, len(case.guesses)}:
            known = {rows: case.totals(played, rows) for rows in {None, 6, case.rows}}
            for suggestions, rows in advised(case, played):
                weight, totals = known[rows]
                labels.add(suggestions[0].proven)
                for each in suggestions:
                    assert not each.proven or totals[each.guess] == min(totals.values()), case
                    if each.win_chance is not None and played < rows:
                        lost = totals[each.guess] // PENALTY
                        assert each.win_chance == pytest.approx(1 - lost / weight), case
    assert labels == {False, True}


def test_exact_regrets():
    exact = 0
    for case in map(random_case, range(200, 260)):
        options = {"max_guesses": case.rows, "weights": case.weights}
        moves = pegwise.review(case.game, case.secret, case.guesses, **options)
        assert moves == pegwise.Reviewer(case.game, **options).review(case.secret, case.guesses)
        for played, move in enumerate(moves):
            weight, totals = case.totals(played, case.rows)
            (lost, guesses), (least_lost, least) = (
                divmod(total, PENALTY) for total in (totals[move.guess], min(totals.values()))
            )
            assert totals[move.best] == min(totals.values()), case
            assert move.chance_lost == pytest.approx((lost - least_lost) / weight), case
            regret = max(0, guesses + lost - least - least_lost) / weight
            assert move.regret == pytest.approx(regret), case
            exact += move.exact
    assert exact > 80


def test_weights_too_fine_for_the_engine_keep_the_mode():
    weights = dict(zip("eflmnrs", (10**3, 10**6, 10**6, 10**8, 1, 10**6, 10**8), strict=True))
    weights = {f"{letter}ight": weight for letter, weight in weights.items()}
    game = Words(weights, ["flams", "fermn"], mode="hard")
    (move,) = pegwise.review(game, "might", ["sight"], max_guesses=3, weights=weights)
    assert (move.exact, move.chance_lost) == (False, pytest.approx(0.00986, abs=1e-5))


def test_a_cap_that_the_user_did_not_give_does_not_keep_the_label():
    position = Position(Pegs(4, 6)).after("1234", "0b2w")
    (best,) = position.rank(1)
    assert (best.guess, best.proven) == ("2545", False)
    assert pegwise.rank(position, 1)[0].total == 1440
    assert pegwise.build(position, "optimal", opener="2545").total == 1441
    assert Position(Pegs(4, 6)).rank(1)[0].proven


def test_the_last_row_is_played_to_win_by_a_search_too():
    rows = [(word, "bbbbb") for word in ("fuzzy", "vivid", "queue", "jiffy")] + [("catch", "bgggg")]
    for strategy in ("auto", "optimal", "lookahead"):
        best = pegwise.assist(pegwise.game("wordle"), rows, strategy=strategy).suggestions[0]
        assert best.possible
        assert 0 < best.win_chance < 1
