/** Rows that cannot be changed: on the board, and small ones within text. */

import { box, make, set } from "../common/dom.js";
import { codeStyle, piece, speakCode } from "./codes.js";
import { feedbackStyle, speakFeedback } from "./feedback.js";

export function speakMove(board, move) {
  const code = speakCode(board, move.guess);
  return move.feedback ? `${code}: ${speakFeedback(board, move)}` : code;
}

function cells(board, { guess = "", feedback }) {
  const symbols = codeStyle(board).split(guess);
  const marks = feedbackStyle(board).marks(feedback);
  return Array.from({ length: board.length }, (_, column) =>
    make(
      "span",
      { class: "cell", "data-column": column, "--column": column },
      piece(board, symbols[column], marks[column]),
    ),
  );
}

export const caption = (text) => make("span", { class: "caption" }, text);

/** A row without a `label` is room to come, of which a screen reader says nothing. */
export function boardRow(board, { number, label, style, move = {} }) {
  const spoken = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const feedback = feedbackStyle(board).draw(board, move.feedback, move.guess);
  return set(box(`row ${style}`, caption(number), cells(board, move), feedback), spoken);
}

/** A code, with its feedback if it has any. */
export function drawn(board, guess, feedback) {
  const attributes = {
    class: `drawn ${codeStyle(board).look}`,
    role: "img",
    "aria-label": speakMove(board, { guess, feedback }),
    "--length": board.length,
  };
  const beside = feedback && feedbackStyle(board).draw(board, feedback, guess);
  return make("span", attributes, cells(board, { guess, feedback }), beside);
}
