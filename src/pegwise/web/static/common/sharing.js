/** Links and results to send to others. */

import { GAMES } from "../home/games.js";
import { hasServer } from "../host/host.js";
import { feedbackStyle } from "../table/feedback.js";
import { ask } from "./dialogs.js";
import { box, button, make } from "./dom.js";
import { tell } from "./notice.js";
import { linkTo } from "./routes.js";
import { listOf, titleOf } from "./wording.js";

const isLocal = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(location.hostname);

function selectable(tag, attributes, ...children) {
  const onfocus = ({ target }) => target.select();
  return make(tag, { readonly: "", onfocus, ...attributes }, ...children);
}

/** A page has the clipboard only on localhost and https. Elsewhere the player has to copy. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    tell("Copied.", { briefly: true });
  } catch {
    const attributes = { "aria-label": "Text to copy", rows: text.split("\n").length + 1 };
    await ask("Copy this", selectable("textarea", attributes, text), [["Done", true, "primary"]]);
  }
}

export function linkBox(label, route) {
  const link = linkTo(route);
  const warning = make(
    "p",
    { class: "warning" },
    "This link works only on this computer. To reach others, start the server with ",
    make("code", {}, "pegwise serve --host 0.0.0.0"),
    ", and put this computer's network address in the link.",
  );
  return box(
    "stack",
    make("label", { class: "stacked" }, label, selectable("input", { value: link })),
    button("Copy link", () => copy(link)),
    isLocal && hasServer && warning,
  );
}

/** Copies a finished game as squares, which give no guess away. `entry` gives its latest entry. */
export function copyResult({ board, rows, moves, status, grids }, entry = () => ({})) {
  const squares = ({ feedback }) => feedbackStyle(board).squares(board, feedback);
  const found = (own, index) => `Board ${index + 1}: ${own.solved ? own.moves.length : "X"}`;
  return button("Copy result", () => {
    const { puzzle, name, day, regret, hints } = entry() ?? {};
    const score = `${GAMES[name]?.title ?? titleOf(board)} ${status === "won" ? moves.length : "X"}/${rows}`;
    const lines = [
      day ? `pegwise ${day}: ${score}` : `pegwise: ${score}`,
      regret && `Regret ${regret}: guesses lost against the best play`,
      hints && `\u{1f4a1} Hints on row${hints.length > 1 ? "s" : ""} ${listOf(hints)}`,
      ...(grids.length ? grids.map(found) : moves.map(squares)),
      !isLocal && (puzzle ? linkTo(`puzzle/${puzzle}`) : day && linkTo("")),
    ];
    return copy(lines.filter(Boolean).join("\n"));
  });
}
