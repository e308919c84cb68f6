/**
 * How feedback looks, is spoken and is shared. A game has one style, which `feedbackStyle` chooses.
 * `marks` go on a guess's own symbols, `draw` stands beside it, and `squares` is a mark a square.
 */
import { codeStyle } from "./codes.js";
import { make } from "./dom.js";
import { plural } from "./numbers.js";

export const MARKS = { b: "not in the word", y: "in the wrong place", g: "in the right place" };

export function counts(feedback) {
  const [placed = 0, misplaced = 0] = feedback?.match(/\d+/g)?.map(Number) ?? [];
  return [placed, misplaced];
}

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
  squares: countSquares,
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
  return `${plural(bulls, "bull")}, ${plural(cows, "cow")}`.replace(/(?<=\d) /g, "\u00a0");
}

const BULLS = {
  ...KEYS,
  name: "bulls",
  counted: ["Bulls", "Cows"],
  draw: inWords(speakBulls),
  speak: speakBulls,
};

const MASK = {
  name: "mask",
  marks: (feedback) => [...(feedback ?? "")],
  draw: () => null,
  squares: (_, feedback) => feedback,
  speak: (board, { guess, feedback }) =>
    codeStyle(board)
      .split(guess)
      .map((letter, place) => `${letter.toUpperCase()} ${MARKS[feedback[place]]}`)
      .join(", "),
};

const isWin = (board, feedback) => feedback === board.feedbacks.at(-1);

const TEXT = {
  name: "text",
  marks: () => [],
  draw: inWords((_, { feedback }) => feedback),
  squares: (board, feedback) => (isWin(board, feedback) ? "g" : "b"),
  speak: (_, { feedback }) => feedback,
};

const speakCount = (board, { feedback }) =>
  isWin(board, feedback) ? "Found" : plural(Number(feedback), codeStyle(board).unit);

const COUNT = {
  ...TEXT,
  name: "count",
  draw: inWords(speakCount),
  squares: (board, feedback) =>
    countSquares(board, isWin(board, feedback) ? `${board.length} 0` : `0 ${feedback}`),
  speak: speakCount,
};

export function feedbackStyle(board) {
  if (board.feedback === "keys" && codeStyle(board).unit === "digit") return BULLS;
  return [KEYS, BLACK, MASK, COUNT].find(({ name }) => name === board.feedback) ?? TEXT;
}

export const hasMask = (board) => feedbackStyle(board) === MASK;
export const speakFeedback = (board, move) => feedbackStyle(board).speak(board, move);
