/** Several boards side by side. Each shows its own rows, up to its win. */

import { make } from "../common/dom.js";
import { codeStyle } from "./codes.js";
import { drawn } from "./rows.js";

/** A grid has `moves`, `solved`, and perhaps its `secret`, or `suspects`: numbers of rows. */
function grid(board, { moves, solved, secret, suspects = [] }, index, isChosen) {
  const rows = moves.map(({ guess, feedback }, row) =>
    make("div", { class: suspects.includes(row + 1) && "suspect" }, drawn(board, guess, feedback)),
  );
  const state = solved ? `: found on row ${moves.length}` : secret && `: it was ${secret}`;
  const style = ["grid", codeStyle(board).look, solved && "solved", isChosen && "chosen"];
  const name = `Board ${index + 1}`;
  return make(
    "div",
    { class: style.filter(Boolean).join(" "), role: "group", "aria-label": name },
    make("span", {}, name, state),
    rows,
  );
}

/** `chosen` is the index of the board that is being given its feedback. */
export function gridsOf(board, grids, chosen) {
  const each = grids.map((own, index) => grid(board, own, index, index === chosen));
  return make("div", { class: "grids", role: "group", "aria-label": "Boards", tabindex: 0 }, each);
}
