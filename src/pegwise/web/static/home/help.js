/** "How to play", for the game in hand. */

import { open } from "../common/dialogs.js";
import { box, fill, line, make } from "../common/dom.js";
import { plural } from "../common/numbers.js";
import { dodgingRule, modeRule, repeatsRule, titleOf } from "../common/wording.js";
import { codeStyle } from "../table/codes.js";
import { feedbackStyle } from "../table/feedback.js";
import { drawn } from "../table/rows.js";

const CLASSIC = {
  kind: "pegs",
  mode: "normal",
  feedback: "keys",
  length: 4,
  symbols: [..."123456"],
  repeats: "any",
};

/** What each style of feedback means, in a game whose codes are made of this `unit`. */
const meanings = ({ noun, unit }) => ({
  keys: `You get a black peg for each ${unit} in the right place, and a white one for each that belongs elsewhere. Their order tells nothing. A red cross means none.`,
  black: `You get a black peg for each ${unit} in the right place. Nothing else is told. A red cross means none.`,
  colors: `Green counts the ${unit}s in the right place, yellow those that belong elsewhere, and red the others. You are not told which they are.`,
  likeness: `You are told how many ${unit}s are in the right place, and nothing else.`,
  bulls: "A bull is a right digit in the right place. A cow is a right digit in the wrong place.",
  mask: `Green with a dot is in the right place. ${noun === "equation" ? "Purple" : "Yellow"} with a ring belongs elsewhere. Grey is not there, or not that many times.`,
  count: `You are told how many of your ${unit}s are in the hidden ${noun}, wherever they stand.`,
  columns:
    "Each tile compares one column of your guess with the secret. Green with a dot is the same, yellow with a ring is partly the same, and grey is different. An arrow says that the secret's is higher or lower, and on yellow that it is close.",
});

const EQUATIONS =
  "Each guess must be a true equation, with the calculation on the left and one whole number on the right. Multiplying and dividing come first. No number on the left is 0, starts with 0 or has a sign. The order counts: 2+3 is not 3+2.";

const KEYS_EXPLAINED =
  "Red is in its place: one black. Blue is in the code, but elsewhere: one white. Each hidden peg earns at most one key peg.";
// Each is [secret, guess, feedback, why].
const EXAMPLES = {
  keys: ["1234", "1526", "1b1w", KEYS_EXPLAINED],
  black: ["1234", "1526", "1b", "Only Red is in its place."],
  bulls: ["1234", "1526", "1b1w", "The 1 is a bull, and the 2 is a cow."],
  mask: [
    "house",
    "shore",
    "yyybg",
    "E is in its place. S, H and O belong elsewhere, and there is no R.",
  ],
  count: ["house", "shore", "4", "S, H, O and E are in the word."],
};

const ENTERING = {
  pegs: ({ unit }) =>
    `Tap a ${unit} to fill the next hole. Tap a hole to choose it, and again to empty it. On a keyboard, type the symbols, move with the arrows, erase with Backspace or Delete, and score with Enter.`,
  words: () =>
    "Type a guess, and press Enter. The arrows move along the row, and Backspace and Delete erase.",
  names: () => "Type a part of a name, choose among the matches, and score it.",
};

const WAYS = {
  game: [
    "Rows, hints and the review",
    "You have a fixed number of rows, shown above the board, and lose if they run out. Score, or Enter, plays the row. Hint suggests the best guess, and shows in the review and in a shared result. After the game, each row is compared with the best guess, by the guesses that it would need on average: best, good, inaccurate, or a blunder. Luck plays no part in that mark, so a best guess can still turn out badly. A winning guess that was a long shot is marked lucky.",
  ],
  helper: [
    "The helper",
    "It helps with a game that you play elsewhere, or breaks a code that you think of. Enter each guess with the feedback that it got. Tap a tile to change its color, or press Space. Several boards get their feedback in turn. Tap any row to correct it. Rate compares your own guess with the best one. Paste takes a whole game, to see how you did.",
  ],
  duel: [
    "A duel",
    "You take turns to hide a code. Whoever hid it scores a point for each guess that the other needs, or one more than there are rows if it is not found. There are no hints.",
  ],
  puzzle: ["A puzzle", "You hide a code, and everyone who opens your link tries it alone."],
};

let inHand = [CLASSIC, "game"];

export function setHelp(board = CLASSIC, way = "game") {
  inHand = [board, way];
}

function example(board, [secret, guess, feedback, why]) {
  const symbols = codeStyle(board).unit === "color" ? CLASSIC.symbols : board.symbols;
  const small = { ...board, symbols, length: secret.length };
  return box(
    "stack inset example",
    line(make("span", {}, "Hidden"), drawn(small, secret)),
    line(make("span", {}, "Guess"), drawn(small, guess, feedback)),
    make("p", {}, why),
  );
}

export function openHelp() {
  const [board, way] = inHand;
  const style = codeStyle(board);
  const { name } = feedbackStyle(board);
  // The examples are of pegs, or of English words.
  const suits = ["mask", "count"].includes(name) ? style.noun === "word" : style.look === "pegs";
  const size = style.look === "names" ? "" : ` of ${plural(board.length, style.unit)}`;
  const [title, text] = WAYS[way];
  const paragraph = (content) => content && make("p", {}, content);
  fill(
    document.getElementById("rules"),
    make("h3", {}, titleOf(board)),
    paragraph(`Find the hidden ${style.noun}${size}. ${repeatsRule(board) ?? ""}`),
    paragraph(board.boards > 1 && `There are ${board.boards}, and each guess goes to them all.`),
    paragraph(meanings(style)[name] ?? board.help),
    suits && EXAMPLES[name] && example(board, EXAMPLES[name]),
    paragraph(style.noun === "equation" && EQUATIONS),
    paragraph(modeRule(board)),
    paragraph(dodgingRule(board)),
    paragraph(ENTERING[style.look](style)),
    make("h3", {}, title),
    paragraph(text),
  );
  open(document.getElementById("help"));
}
