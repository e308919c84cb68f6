/** Games, their rules and their refusals, in players' words. */
import { codeStyle, speakCode } from "../table/codes.js";
import { hasMask, speakFeedback } from "../table/feedback.js";
import { percent, plural } from "./numbers.js";

const KNOWN_BOARDS = { "4 6 any color": "Classic", "5 8 any color": "Super" };
const REPEATS = { guesses: "repeats in guesses only", none: "no repeats" };
const FEEDBACK = { black: "black pegs only", count: "counts only" };
const WORD_FEEDBACK = { ...FEEDBACK, keys: "counted", black: "likeness only" };

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const nounOf = (board) => codeStyle(board).noun;
export const oneOf = (board) => `${/^[aeiou]/.test(nounOf(board)) ? "an" : "a"} ${nounOf(board)}`;
export const guesses = (count) => plural(count, "guess", "guesses");

function sizeOf(board) {
  const { length, symbols, repeats } = board;
  const { look, noun, unit } = codeStyle(board);
  if (look === "names")
    return [board.kind === "items" ? plural(board.codes.length, noun) : "Custom game"];
  if (look === "words") return [`${length}-${unit} ${noun}s`];
  if (unit === "digit") {
    const isUsual = length === 4 && repeats === "none";
    return ["Bulls and Cows", !isUsual && plural(length, "digit")];
  }
  const known = KNOWN_BOARDS[`${length} ${symbols.length} ${repeats} ${unit}`];
  return known ? [known] : [plural(length, "peg"), plural(symbols.length, unit), REPEATS[repeats]];
}

export function titleOf(board) {
  const mode = board.mode !== "normal" && `${board.mode} mode`;
  const boards = board.boards > 1 && `${board.boards} boards`;
  const feedback = (board.kind === "words" ? WORD_FEEDBACK : FEEDBACK)[board.feedback];
  const dodging = board.codemaker === "adversary" && "dodging";
  return [...sizeOf(board), feedback, mode, boards, dodging].filter(Boolean).join(", ");
}

export const isClassic = (board) => titleOf(board) === "Classic";

export function repeatsRule(board) {
  const { noun, unit } = codeStyle(board);
  return {
    any: `${capital(unit)}s may repeat.`,
    guesses: `The hidden ${noun} has no ${unit} twice, but a guess may.`,
    none: `No ${unit} may be used twice, in the hidden ${noun} or in a guess.`,
  }[board.repeats];
}

export function modeRule(board) {
  const { noun, unit } = codeStyle(board);
  return {
    hard: `Hard mode: green ${unit}s must stay in place, and ${noun === "equation" ? "purple" : "yellow"} ones must be used again.`,
    strict: `Strict mode: each guess must fit all the feedback so far, so that it could be the ${noun}.`,
  }[board.mode];
}

export function dodgingRule(board) {
  const noun = nounOf(board);
  const rule = `No ${noun} is chosen yet. Each guess gets the feedback that leaves the most ${noun}s, so you win by cornering the last one.`;
  return board.codemaker === "adversary" && rule;
}

function modeRefusal(board, { row, objection, would_get: feedback }) {
  if (board.mode === "hard") {
    return `Hard mode: ${objection.replace(/\S+(?= as letter|$)/, (s) => s.toUpperCase())}.`;
  }
  const other = hasMask(board)
    ? "other colors"
    : `\u201c${speakFeedback(board, { feedback })}\u201d`;
  return `Strict mode: if this were the ${nounOf(board)}, row ${row} would have got ${other}.`;
}

/** Says why a code was refused. `problem` is as the server sends it. */
export function refusalOf(board, code, problem) {
  const { look, noun, unit } = codeStyle(board);
  if (problem.refusal === "mode") return modeRefusal(board, problem);
  if (look === "pegs") {
    const what = problem.refusal === "not-a-guess" ? "this game" : `the hidden ${noun}`;
    return `No ${unit} may be used twice in ${what}.`;
  }
  const shown = speakCode(board, code);
  if (problem.refusal === "not-a-guess" && noun === "equation") return `${problem.detail}.`;
  if (problem.refusal === "not-a-guess") return `${shown} is not in the ${noun} list.`;
  return `${shown} may be guessed, but is not among the ${noun}s that can be hidden. Choose another.`;
}

/** A sentence on the chance to win in time, unless that is certain or not known. */
export function risk({ win_chance: chance }) {
  return chance === null || chance === 1 ? "" : ` Chance to win in time: ${percent(chance)}.`;
}

/** "1", "1 and 2", "1, 2 or 3". */
export function listOf(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items.map(String));
}
