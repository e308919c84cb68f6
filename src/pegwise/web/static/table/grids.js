/** Several boards side by side. Each scrolls through its own rows, and opens at the newest. */

import { group, make } from "../common/dom.js";
import { codeStyle } from "./codes.js";
import { drawn } from "./rows.js";

/**
 * A grid has `moves`, `solved`, and perhaps its `secret`, its `suspects`, which are numbers of rows,
 * and the index of a row that is `changing`. The one that is chosen is being given its feedback.
 */
export function boardGrid(board, { moves, solved, secret, suspects = [], changing }, on, isChosen) {
  const rows = moves.map(({ guess, feedback }, row) => {
    const style = row === changing ? "changing" : suspects.includes(row + 1) && "suspect";
    const attributes = { class: style, "data-row": row, "data-on": on };
    return make("div", attributes, drawn(board, guess, feedback));
  });
  const state = solved ? `Won in ${moves.length}` : secret && `It was ${secret}`;
  const style = ["grid", codeStyle(board).look, solved && "solved", isChosen && "chosen"];
  const name = `Board ${on + 1}`;
  const scroller = make("div", { class: "played", tabindex: 0 }, make("div", {}, rows));
  return group(style.filter(Boolean).join(" "), name, make("span", {}, state || name), scroller);
}

/** The columns in which so many boards stand, on the table and on each key. */
export const acrossOf = ({ boards }) => (boards > 6 ? 4 : boards > 4 ? 3 : 2);
