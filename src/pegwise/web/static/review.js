/** A finished game, with each row marked in words. */
import { folded, heading, line, make, note } from "./dom.js";
import { amount, decimal, percent } from "./numbers.js";
import { drawn } from "./rows.js";
import { capital, guesses, nounOf } from "./wording.js";

// A move gets the first mark whose limits it keeps: on the guesses that it costs on average, and
// on the chance to win in time that it gives away.
const MARKS = [
  { name: "best", regret: 1e-9, chance: 1e-9 },
  { name: "good", regret: 0.15, chance: 0.05 },
  { name: "inaccurate", regret: 0.5, chance: 0.25 },
  { name: "blunder", regret: Number.POSITIVE_INFINITY, chance: Number.POSITIVE_INFINITY },
];
const NOTABLE_LUCK = 0.5;

const rankOf = (move) =>
  MARKS.findIndex(({ regret, chance }) => move.regret < regret && move.chance_lost < chance);

function summary(game, moves) {
  const noun = nounOf(game.board);
  const { after, counts_exact: exact } = moves.at(-1);
  const outcome =
    game.status === "won"
      ? `You found the ${noun} in ${guesses(moves.length)}`
      : `You ended with ${amount(after, exact, noun)} still possible`;
  const [worst] = moves.toSorted((a, b) => rankOf(b) - rankOf(a) || b.regret - a.regret);
  const row = moves.indexOf(worst) + 1;
  const skill = [
    moves.every((move) => move.exact) ? "every guess was the best" : "no better guess was found",
    "no guess was weak",
    `row ${row} was your weakest guess`,
    `row ${row} cost you most`,
  ][rankOf(worst)];
  const luck = moves.reduce((sum, move) => sum + move.luck, 0);
  const fortune = luck > 0 ? ", and luck was with you" : ", and luck was against you";
  return `${outcome}: ${skill}${Math.abs(luck) < NOTABLE_LUCK ? "" : fortune}.`;
}

function betterGuess({ board, secret }, move) {
  const left = amount(move.best_after, move.counts_exact, nounOf(board));
  const looksWorse = move.best_after >= move.after;
  const sentences = [
    move.best === secret ? "It would have won." : `It would have left ${left}.`,
    looksWorse && move.best !== secret && "It does better on average, if not this time.",
    move.chance_lost >= 0.005 &&
      `Its chance to win in time is higher by ${percent(move.chance_lost)}.`,
  ];
  return make(
    "div",
    { class: "instead" },
    line("Better:", drawn(board, move.best, move.best_feedback)),
    note(sentences.filter(Boolean).join(" ")),
  );
}

function lesson(game, move, index, start) {
  const { board, secret } = game;
  const rank = rankOf(move);
  const { name } = MARKS[rank];
  const isWin = move.guess === secret;
  const left = `${capital(amount(move.after, move.counts_exact, nounOf(board)))} left.`;
  const fault = move.repeated
    ? " You had played it before."
    : !move.consistent && " It did not fit the rows before it.";
  // Each guess divides what is left, so the bar's length goes by the logarithm.
  const share = Math.min(1, Math.log(move.after) / (Math.log(start) || 1));
  return make(
    "li",
    {},
    line(
      make("span", { class: "soft" }, index + 1),
      drawn(board, move.guess, move.feedback),
      make("strong", { class: `mark ${name}` }, capital(name), !rank && !move.exact && " found"),
    ),
    !isWin && make("div", { class: "share", "--share": share }),
    note(isWin ? "Found it." : left, rank > 1 && fault),
    rank > 0 && betterGuess(game, move),
  );
}

function numbers(moves) {
  const names = ["Row", "Guesses lost", "Saved by luck", "Leaves on average", "The best leaves"];
  const row = (move, index) => {
    const about = (text, exact) => (exact ? text : `~${text}`);
    const sizes = [move.expected, move.best_expected].map((size) =>
      about(size.toLocaleString("en", { notation: "compact" }), move.counts_exact),
    );
    const costs = [move.regret, move.luck].map((value) => about(decimal(value, 2), move.exact));
    const cells = [index + 1, ...costs, ...sizes].map((text) => make("td", {}, text));
    return make("tr", {}, cells);
  };
  const head = names.map((name) => make("th", { scope: "col" }, name));
  return folded(
    "Show the numbers",
    make("table", {}, make("thead", {}, make("tr", {}, head)), make("tbody", {}, moves.map(row))),
    note(
      "Guesses lost is how many more a guess needs on average than the best one. ",
      "Saved by luck is how many fewer its feedback left to make than is usual.",
      moves.some((move) => !move.exact) && " ~ marks an estimate.",
    ),
  );
}

export function review(game, moves) {
  const lessons = moves.map((move, index) => lesson(game, move, index, moves[0].before));
  return [
    heading("Review"),
    make("p", {}, summary(game, moves)),
    make("ol", { class: "lessons" }, lessons),
    numbers(moves),
  ];
}
