/**
 * Codes and feedback: how they look, and how they are spoken. A game has one style of each, which
 * `codeStyle` and `feedbackStyle` choose. controls.js has the way to enter each style.
 */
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
function symbolsOf(code) {
  return code.match(/\P{M}\p{M}*/gu) ?? [];
}

function peg(board, symbol) {
  if (!symbol) return make("span", { class: "peg empty" });
  if (symbol === "?") return make("span", { class: "peg hidden" }, "?");
  const [, color, ink] = COLORS[board.symbols.indexOf(symbol)];
  return make("span", { class: "peg", "--color": color, "--mark": ink ?? "#ffffff" }, symbol);
}

const PEGS = {
  name: "pegs",
  help: "Find the hidden row of pegs. Pick a color, click a column to place it, and score the row.",
  split: symbolsOf,
  draw: peg,
  speak: (board, symbol) => COLORS[board.symbols.indexOf(symbol)][0],
  separator: ", ",
  hasNumbers: true,
  hasSecretRow: true,
};

const WORDS = {
  name: "words",
  help: "Find the hidden word. Type a guess, and score the row.",
  split: symbolsOf,
  draw: (_, symbol, mark) => make("span", { class: "tile", "data-mark": mark }, symbol),
  speak: (_, symbol) => symbol,
  separator: "",
};

/** A code that is not made of symbols fills the row's only place. */
const NAMES = {
  name: "names",
  help: "Find the hidden code. Choose a guess from the list, and score the row.",
  split: (code) => (code ? [code] : []),
  draw: (_, code) => make("span", { class: "name" }, code),
  speak: (_, code) => code,
  separator: "",
  hasNumbers: true,
  isChosen: true,
};

export function codeStyle(board) {
  if (!board.symbols.length) return NAMES;
  return board.kind === "pegs" ? PEGS : WORDS;
}

export function nameOf(board, symbol) {
  return symbol ? codeStyle(board).speak(board, symbol) : "empty";
}

export function piece(board, symbol, mark) {
  return codeStyle(board).draw(board, symbol, mark);
}

function counts(feedback) {
  return feedback.match(/\d+/g).map(Number);
}

/** Blacks always come first, so that their order says nothing of their places. */
function keyPegs(board, feedback) {
  const across = Math.ceil(board.length / (board.length > 8 ? 3 : 2));
  const box = (...children) => make("span", { class: "keys", "--across": across }, ...children);
  if (feedback === undefined) return box();
  const [black, white] = feedback ? counts(feedback) : [0, 0];
  if (feedback && !black && !white) return box(make("span", { class: "cross" }, "\u00d7"));
  const kind = (i) => (i < black ? "key black" : i < black + white ? "key white" : "key");
  const length = Math.max(board.length, black + white);
  return box(Array.from({ length }, (_, i) => make("span", { class: kind(i) })));
}

// `marks` gives the marks on a guess's own symbols, and `draw` what stands beside the guess.
const KEYS = {
  name: "keys",
  marks: () => [],
  draw: keyPegs,
  speak({ feedback }) {
    const [black, white] = counts(feedback);
    return `${black} black, ${white} white`;
  },
};

const MASK = {
  name: "mask",
  marks: (feedback) => [...(feedback ?? "")],
  draw: () => null,
  speak: ({ guess, feedback }) =>
    symbolsOf(guess)
      .map((letter, i) => `${letter} ${MARKS[feedback[i]]}`)
      .join(", "),
};

const TEXT = {
  name: "text",
  marks: () => [],
  draw: (_, feedback) => make("span", { class: "reply" }, feedback),
  speak: ({ feedback }) => feedback,
  needsHelp: true,
};

export function feedbackStyle(board) {
  return [KEYS, MASK].find(({ name }) => name === board.feedback) ?? TEXT;
}

export function speakCode(board, code) {
  const { split, separator } = codeStyle(board);
  return split(code)
    .map((symbol) => nameOf(board, symbol))
    .join(separator);
}

export function speakFeedback(board, move) {
  return feedbackStyle(board).speak(move);
}

export function speakMove(board, move) {
  return `${speakCode(board, move.guess)}: ${speakFeedback(board, move)}`;
}

/** A row that cannot be changed. `feedback` is null for room to come, and undefined for none. */
export function fixedRow(board, { caption, label, symbols, feedback, style = "" }) {
  const marks = feedbackStyle(board).marks(feedback);
  const cells = Array.from({ length: board.length }, (_, column) =>
    make(
      "span",
      { class: "cell", "data-column": column },
      piece(board, symbols[column], marks[column]),
    ),
  );
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return frame(board, { class: `row ${style}`, ...spoken }, caption, cells, feedback);
}

export function frame(board, attributes, caption, cells, feedback) {
  const number = codeStyle(board).hasNumbers && make("span", { class: "number" }, caption);
  return make("div", attributes, number, cells, feedbackStyle(board).draw(board, feedback));
}
