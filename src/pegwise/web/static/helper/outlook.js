/** What the helper says while some secret fits. */
import { suggestion } from "../common/consult.js";
import { box, folded, heading, make, note } from "../common/dom.js";
import { amount, decimal, percent, plural } from "../common/numbers.js";
import { capital, nounOf, risk } from "../common/wording.js";
import { speakCode } from "../table/codes.js";
import { hasMask } from "../table/feedback.js";
import { drawn } from "../table/rows.js";

const [LIKELIEST_SHOWN, MOST_LISTED] = [8, 20_000];

const inTime = ({ win_chance: chance }) => (chance === null ? "" : percent(chance));
const size = (mean) => mean.toLocaleString("en", { maximumSignificantDigits: mean < 100 ? 2 : 3 });

/** What a guess can be expected to do, as the end of a sentence. */
function prospect(board, guess) {
  const noun = nounOf(board);
  if (board.codemaker === "adversary") {
    const end = guess.expected ? `, and wins on guess ${guess.expected}` : "";
    return `leaves ${plural(guess.largest, noun)}${end}.`;
  }
  const now = guess.possible ? "could win now" : "cannot win now";
  return `${now}, and leaves ${size(guess.expected_size)} on average.${risk(guess)}`;
}

/** The guesses to choose from, the best first. */
export function suggestions(table, answer, isFirstRow) {
  const { board } = table;
  if (!answer.suggestions.length) return null;
  const next =
    hasMask(board) || board.marks.length
      ? "Type your guess or choose one, then tap its tiles to color them."
      : "Give the guess its feedback, or enter another.";
  const chips = answer.suggestions.map(({ guess }) => suggestion(table, guess));
  return [
    box("chips", chips),
    note(isFirstRow ? next : `The first ${prospect(board, answer.suggestions[0])}`),
  ];
}

function cost({ regret, exact }) {
  if (regret >= 0.005)
    return `It costs ${exact ? "" : "about "}${decimal(regret, 2)} guesses more than the best.`;
  if (!exact) return "It seems about as quick as the best.";
  return regret ? "It costs under 0.01 guesses more than the best." : "No guess is quicker.";
}

/** A player's own guess, beside the best. */
export function rating(board, rated) {
  return note(`${speakCode(board, rated.guess)} ${prospect(board, rated)} `, cost(rated));
}

export function verdict(board, answer) {
  const { expected } = answer.suggestions[0];
  const isAverage = expected && board.codemaker === "fixed";
  const row = (tag, cells) =>
    make(
      "tr",
      {},
      cells.map((cell) => make(tag, {}, cell)),
    );
  const hasChances = answer.suggestions.some(inTime);
  const rows = answer.suggestions.map((own) => {
    const figures = [own.possible ? "yes" : "no", size(own.expected_size), inTime(own)];
    return row("td", [drawn(board, own.guess), ...figures.slice(0, 2 + hasChances)]);
  });
  const names = ["Guess", "Can win now", "Leaves on average", "Wins in time"].slice(
    0,
    3 + hasChances,
  );
  return [
    note(
      `The first suggestion is the best guess${answer.proven ? "" : " found"}.`,
      isAverage
        ? ` Expect about ${decimal(expected, 1)} guesses in all.`
        : ` It ${prospect(board, answer.suggestions[0])}`,
    ),
    make("table", { class: "why" }, row("th", names), rows),
  ];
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

/** `listAll` fills a place with all that fit. */
export function outlook(table, answer, listAll) {
  const likeliest = answer.chances
    .slice(0, LIKELIEST_SHOWN)
    .map(({ secret, chance }) =>
      make("li", { class: "line" }, suggestion(table, secret), percent(chance)),
    );
  const isEven = answer.chances.every(({ chance }) => chance === answer.chances[0].chance);
  const count = answer.in_dictionary ?? answer.remaining;
  const isAll = likeliest.length >= count;
  const all = folded(`All ${count.toLocaleString("en")}`);
  all.addEventListener("toggle", () => listAll(all.lastChild, count), { once: true });
  return [
    heading(whatFits(table.board, answer)),
    make("h3", {}, isEven && !isAll ? "Some of them, all equally likely" : "Likeliest answers"),
    make("ul", { class: "line likeliest" }, likeliest),
    !isAll && answer.exact && count <= MOST_LISTED && all,
  ];
}
