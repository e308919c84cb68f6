/** What a game alone and a round of a duel share: guessing, giving up, and the result. */
import { api } from "./api.js";
import { codeStyle } from "./codes.js";
import { guarded } from "./dialogs.js";
import { actions, heading, line, make, setting } from "./dom.js";
import { recall } from "./memory.js";
import { drawn } from "./rows.js";
import { nounOf } from "./wording.js";

/** A table's entry for the game at `path`. `show` is given each reply. */
export function guessing(path, show, fields = {}) {
  async function submit({ guess, row }) {
    try {
      show(await api(`${path}/guesses`, { body: { guess, row: row + 1, ...fields } }));
    } catch (error) {
      if (error.status !== 409) throw error;
      show(await api(path));
      throw new Error("The game has moved on in another window.");
    }
  }
  return { submit, action: "Score", isEager: () => recall("eager") };
}

/** A list is left out, since the arrow keys choose every code that they pass. */
export function eagerSetting(board) {
  return codeStyle(board).look !== "names" && setting("eager", "Score a row as soon as it is full");
}

export function giveUpButton(path, board, show, fields = {}) {
  const resign = async () => show(await api(`${path}/resignation`, { body: fields }));
  return guarded(
    "Give up",
    "Give up?",
    `This ends the game, and shows the ${nounOf(board)}.`,
    resign,
  );
}

/** How a game ended, with its secret. */
export function result({ board, secret }, text, isWin, ...buttons) {
  return make(
    "div",
    { class: isWin ? "result win" : "result" },
    make("div", { role: "status" }, heading(text)),
    line(`The ${nounOf(board)} was`, drawn(board, secret)),
    buttons.length > 0 && actions(buttons),
  );
}

/** Whether a reply was overtaken by one that is already shown. */
export function isBehind(reply, shown) {
  const progress = ({ moves, status }) => moves.length + (status === "playing" ? 0 : 1);
  return progress(reply) < progress(shown);
}
