/** Several boards side by side. Each shows its own rows, up to its win. */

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
  const state = solved ? `: found on row ${moves.length}` : secret && `: it was ${secret}`;
  const style = ["grid", codeStyle(board).look, solved && "solved", isChosen && "chosen"];
  const name = `Board ${on + 1}`;
  return group(style.filter(Boolean).join(" "), name, make("span", {}, name, state), rows);
}
