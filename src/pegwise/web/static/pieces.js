/** Pegs, tiles and feedback: how they look, and how they are spoken. */
import { make } from "./dom.js";

const DARK = "#14171f";
const COLORS = [
  ["Red", "#d42a33"],
  ["Blue", "#1f66e0"],
  ["Purple", "#8442cf"],
  ["Yellow", "#f7ce3e", DARK],
  ["Green", "#15803f"],
  ["Pink", "#f9a3cd", DARK],
  ["Orange", "#f5862b", DARK],
  ["Cyan", "#55d8ec", DARK],
  ["Brown", "#875330"],
  ["White", "#f4f4f2", DARK],
  ["Grey", "#676d79"],
  ["Lime", "#aee545", DARK],
  ["Teal", "#0c7675"],
  ["Navy", "#283f96"],
  ["Olive", "#6e7016"],
  ["Sand", "#dcc59b", DARK],
];
export const MARKS = { b: "not in the word", y: "in the wrong place", g: "in the right place" };

/** Splits a code into its symbols. A letter keeps its accents. */
export function symbolsOf(code) {
  return code.match(/\P{M}\p{M}*/gu) ?? [];
}

export function nameOf(board, symbol) {
  if (!symbol) return "empty";
  return board.kind === "pegs" ? COLORS[board.symbols.indexOf(symbol)][0] : symbol;
}

export function piece(board, symbol, mark) {
  if (board.kind === "words") return make("span", { class: "tile", "data-mark": mark }, symbol);
  if (!symbol) return make("span", { class: "peg empty" });
  if (symbol === "?") return make("span", { class: "peg hidden" }, "?");
  const [, color, ink] = COLORS[board.symbols.indexOf(symbol)];
  return make("span", { class: "peg", "--color": color, "--mark": ink ?? "#ffffff" }, symbol);
}

function counts(feedback) {
  return feedback.match(/\d+/g).map(Number);
}

/** Blacks always come first, so that their order says nothing of their places. */
export function keyPegs(board, feedback) {
  const across = Math.ceil(board.length / (board.length > 8 ? 3 : 2));
  const box = (...children) => make("span", { class: "keys", "--across": across }, ...children);
  if (feedback === undefined) return box();
  const [black, white] = feedback ? counts(feedback) : [0, 0];
  if (feedback && !black && !white) return box(make("span", { class: "cross" }, "\u00d7"));
  const kind = (i) => (i < black ? "key black" : i < black + white ? "key white" : "key");
  const length = Math.max(board.length, black + white);
  return box(Array.from({ length }, (_, i) => make("span", { class: kind(i) })));
}

export function speakCode(board, code) {
  return symbolsOf(code)
    .map((symbol) => nameOf(board, symbol))
    .join(board.kind === "pegs" ? ", " : "");
}

export function speakFeedback(board, { guess, feedback }) {
  if (board.kind === "pegs") {
    const [black, white] = counts(feedback);
    return `${black} black, ${white} white`;
  }
  return symbolsOf(guess)
    .map((letter, i) => `${letter} ${MARKS[feedback[i]]}`)
    .join(", ");
}

export function speakMove(board, move) {
  return `${speakCode(board, move.guess)}: ${speakFeedback(board, move)}`;
}

/** A row that cannot be changed. `feedback` is null for room to come, and undefined for none. */
export function fixedRow(board, { caption, label, symbols, feedback, style = "" }) {
  const cells = Array.from({ length: board.length }, (_, column) =>
    make(
      "span",
      { class: "cell", "data-column": column },
      piece(board, symbols[column], feedback?.[column]),
    ),
  );
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return frame(board, { class: `row ${style}`, ...spoken }, caption, cells, feedback);
}

export function frame(board, attributes, caption, cells, feedback) {
  if (board.kind === "words") return make("div", attributes, cells);
  const number = make("span", { class: "number" }, caption);
  return make("div", attributes, number, cells, keyPegs(board, feedback));
}
