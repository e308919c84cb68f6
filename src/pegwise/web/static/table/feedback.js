/**
 * How feedback looks, is spoken and is shared. A game has one style, which `feedbackStyle` chooses.
 * `marks` go on a guess's own symbols, `draw` stands beside it, and `squares` is what is shared.
 */

import { fill, make, set } from "../common/dom.js";
import { plural } from "../common/numbers.js";
import { codeStyle } from "./codes.js";

export const MARKS = { b: "not in the word", y: "in the wrong place", g: "in the right place" };

export function counts(feedback) {
  const [placed = 0, misplaced = 0] = feedback?.match(/\d+/g)?.map(Number) ?? [];
  return [placed, misplaced];
}

const [UP, DOWN] = ["\u{1f53c}", "\u{1f53d}"];
const SQUARES = { g: "\u{1f7e9}", y: "\u{1f7e8}", b: "\u2b1b", h: UP, l: DOWN, u: UP, d: DOWN };
const KEY_SQUARES = { g: "\u26ab", y: "\u26aa", b: "\u2796" };
const shared = (marks, signs = SQUARES) => [...marks].map((mark) => signs[mark]).join("");

/** Blacks always come first, so that their order says nothing of their places. */
function countSquares(board, feedback) {
  const [black, white] = counts(feedback);
  return ("g".repeat(black) + "y".repeat(white)).padEnd(board.length, "b");
}

function keyPegs(board, feedback) {
  const marks = countSquares(board, feedback);
  const lines = board.length > 8 ? 3 : Math.ceil(board.length / 5);
  const pegs =
    feedback && !/[gy]/.test(marks)
      ? make("span", { class: "cross" }, "\u00d7")
      : [...marks].map((mark) => make("span", { class: `key ${mark}` }));
  const across = Math.ceil(board.length / lines);
  return make("span", { class: feedback ? "keys" : "keys unused", "--across": across }, pegs);
}

const inWords = (speak) => (board, feedback) =>
  make("span", { class: "reply" }, feedback && speak(board, { feedback }));

const KEYS = {
  name: "keys",
  counted: ["Black pegs", "White pegs"],
  marks: () => [],
  draw: keyPegs,
  squares: (board, feedback) => shared(countSquares(board, feedback), KEY_SQUARES),
  speak(_, { feedback }) {
    const [black, white] = counts(feedback);
    return `${black} black, ${white} white`;
  },
};

const BLACK = {
  ...KEYS,
  name: "black",
  counted: ["Black pegs"],
  speak: (_, { feedback }) => `${counts(feedback)[0]} black`,
};

function speakBulls(_, { feedback }) {
  const [bulls, cows] = counts(feedback);
  return `${plural(bulls, "bull")}, ${plural(cows, "cow")}`.replace(/(\d) /g, "$1\u00a0");
}

const BULLS = {
  ...KEYS,
  name: "bulls",
  counted: ["Bulls", "Cows"],
  draw: inWords(speakBulls),
  squares: (board, feedback) => shared(countSquares(board, feedback)),
  speak: speakBulls,
};

const withRed = (board, feedback) => {
  const [green, yellow] = counts(feedback);
  return [green, yellow, board.length - green - yellow];
};

const COLORS = {
  ...KEYS,
  name: "colors",
  counted: ["Green", "Yellow"],
  draw(board, feedback) {
    const tile = (count, index) => make("span", { class: "gyr"[index] }, feedback && count);
    return make(
      "span",
      { class: feedback ? "reply counts" : "reply" },
      withRed(board, feedback).map(tile),
    );
  },
  squares: (board, feedback) =>
    shared(countSquares(board, feedback), { ...SQUARES, b: "\u{1f7e5}" }),
  speak(board, { feedback }) {
    const [green, yellow, red] = withRed(board, feedback);
    return `${green} green, ${yellow} yellow, ${red} red`;
  },
};

const speakLikeness = (board, { feedback }) => `${counts(feedback)[0]}/${board.length} correct`;

const LIKENESS = {
  ...BULLS,
  name: "likeness",
  counted: ["Likeness"],
  draw: inWords(speakLikeness),
  speak: speakLikeness,
};

const MASK = {
  name: "mask",
  marks: (feedback) => [...(feedback ?? "")],
  draw: () => null,
  squares: (board, feedback) =>
    shared(feedback, board.symbols.includes("=") ? { ...SQUARES, y: "\u{1f7ea}" } : SQUARES),
  speak: (board, { guess, feedback }) =>
    codeStyle(board)
      .split(guess)
      .map((letter, place) => `${letter.toUpperCase()} ${MARKS[feedback[place]]}`)
      .join(", "),
};

export function isWin(board, feedback) {
  if (feedbackStyle(board).counted) return counts(feedback)[0] === board.length;
  return hasMask(board) ? /^g+$/.test(feedback) : feedback === (board.feedbacks.at(-1) ?? "win");
}

const TEXT = {
  name: "text",
  marks: () => [],
  draw: inWords((_, { feedback }) => feedback),
  squares: (board, feedback) => shared(isWin(board, feedback) ? "g" : "b"),
  speak: (_, { feedback }) => feedback,
};

const speakCount = (board, { feedback }) =>
  isWin(board, feedback) ? "Found" : plural(Number(feedback), codeStyle(board).unit);

const COUNT = {
  ...TEXT,
  name: "count",
  draw: inWords(speakCount),
  squares: (board, feedback) =>
    shared(countSquares(board, isWin(board, feedback) ? `${board.length} 0` : `0 ${feedback}`)),
  speak: speakCount,
};

const COMPARED = {
  g: "the same",
  y: "partly",
  b: "different",
  h: "higher",
  l: "lower",
  u: "a little higher",
  d: "a little lower",
};
const ARROWS = { h: " \u2191", l: " \u2193", u: " \u2191", d: " \u2193" };

export const columnMarks = (board, feedback) =>
  feedback === "win" ? board.headings.map(() => "g") : [...feedback];

/** Makes an element show one column of an item: its heading, and its value in the mark's color. */
export function showColumn(element, board, guess, column, mark) {
  const [heading, cell] = [board.headings[column], board.cells[board.codes.indexOf(guess)][column]];
  const isKey = element.matches("button");
  set(element, {
    class: "column",
    "data-mark": "ud".includes(mark) ? "y" : mark,
    "aria-label": isKey && `${heading}, ${cell}: ${COMPARED[mark]}`,
  });
  return fill(element, make("small", {}, heading), cell, ARROWS[mark]);
}

function columnTiles(board, feedback, guess) {
  const marks = feedback ? columnMarks(board, feedback) : [];
  const tile = (_, column) => showColumn(make("span"), board, guess, column, marks[column]);
  return make(
    "span",
    { class: "columns" },
    board.codes.includes(guess) && board.headings.map(tile),
  );
}

const COLUMNS = {
  name: "columns",
  marks: () => [],
  draw: columnTiles,
  squares: (board, feedback) => shared(columnMarks(board, feedback)),
  speak: (board, { feedback }) =>
    feedback === "win"
      ? "Found"
      : board.headings
          .map((heading, column) => `${heading} ${COMPARED[feedback[column]]}`)
          .join(", "),
};

export function feedbackStyle(board) {
  if (board.feedback === "keys" && codeStyle(board).unit === "digit") return BULLS;
  if (board.kind === "words" && board.feedback === "keys") return COLORS;
  if (board.kind === "words" && board.feedback === "black") return LIKENESS;
  return [KEYS, BLACK, MASK, COUNT, COLUMNS].find(({ name }) => name === board.feedback) ?? TEXT;
}

export const hasMask = (board) => feedbackStyle(board) === MASK;
export const speakFeedback = (board, move) => feedbackStyle(board).speak(board, move);
