/** What the helper says while some secret fits. */
import { suggestion } from "../common/consult.js";
import { box, heading, make, note } from "../common/dom.js";
import { amount, decimal, percent, plural } from "../common/numbers.js";
import { capital, nounOf, risk } from "../common/wording.js";
import { hasMask } from "../table/feedback.js";

const LIKELIEST_SHOWN = 8;

/** The guesses to choose from, the best first. */
export function suggestions(table, answer) {
  if (!answer.suggestions.length) return null;
  const next =
    hasMask(table.board) || table.board.marks.length
      ? "Type your guess or choose one, then tap its tiles to color them."
      : "Give the guess its feedback, or enter another.";
  const chips = answer.suggestions.map(({ guess }) => suggestion(table, guess));
  return [box("chips", chips), note(next)];
}

export function verdict(answer) {
  const { expected } = answer.suggestions[0];
  const mean = expected ? ` Expect about ${decimal(expected, 1)} guesses in all.` : "";
  return note(
    `The first suggestion is the best guess${answer.proven ? "" : " found"}.`,
    mean,
    risk(answer),
  );
}

function whatFits(board, { remaining, exact, widened, in_dictionary: inDictionary }) {
  const noun = nounOf(board);
  const fit = (count) => (count === 1 ? "fits" : "fit");
  if (widened) {
    const count = inDictionary ?? remaining;
    return `No usual answer fits, but ${plural(count, `rarer ${noun}`)} ${fit(count)}`;
  }
  if (inDictionary === null || inDictionary <= remaining) {
    return `${capital(amount(remaining, exact, noun))} ${fit(remaining)}`;
  }
  const rarer = plural(inDictionary - remaining, "rarer one");
  return `${plural(remaining, `common ${noun}`)} ${fit(remaining)}, and ${rarer}`;
}

export function outlook(table, answer) {
  const likeliest = answer.chances
    .slice(0, LIKELIEST_SHOWN)
    .map(({ secret, chance }) =>
      make("li", { class: "line" }, suggestion(table, secret), percent(chance)),
    );
  const isEven = answer.chances.every(({ chance }) => chance === answer.chances[0].chance);
  const isAll = likeliest.length >= (answer.in_dictionary ?? answer.remaining);
  return [
    heading(whatFits(table.board, answer)),
    make("h3", {}, isEven && !isAll ? "Some of them, all equally likely" : "Likeliest answers"),
    make("ul", { class: "line likeliest" }, likeliest),
  ];
}
