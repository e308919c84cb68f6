/** What a game alone and a round of a duel share: guessing, giving up, and the result. */

import { guarded } from "../common/dialogs.js";
import { actions, box, heading, line, make, setting } from "../common/dom.js";
import { recall } from "../common/memory.js";
import { nounOf } from "../common/wording.js";
import { api } from "../host/api.js";
import { codeStyle } from "../table/codes.js";
import { drawn } from "../table/rows.js";

const ARRIVED =
  "Your last guess did arrive, and only its reply was lost. This one is not played yet.";
/** The guesses that were sent and got no reply, each with its place. */
const unanswered = new Set();

/** A table's entry for the game at `path`. `show` is given each reply. */
export function guessing(path, show, fields = {}) {
  async function submit({ guess, row }) {
    const key = JSON.stringify([path, fields, row]);
    try {
      show(await api(`${path}/guesses`, { body: { guess, row: row + 1, ...fields } }));
    } catch (error) {
      if (error.status === 0) unanswered.add(key + guess);
      if (error.status !== 409) throw error;
      const latest = await api(path);
      show(latest);
      const isOwn = unanswered.has(key + (latest.game ?? latest).moves[row]?.guess);
      throw new Error(isOwn ? ARRIVED : "The game has moved on in another window.");
    }
  }
  return { submit, action: "Score", isEager: () => recall("eager") };
}

/** A name is not typed into its row, so it has no such moment. */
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

/** A heading that a screen reader reads out. */
export const news = (text) => make("div", { role: "status" }, heading(text));

/** How a game ended, with its secret. */
export function result({ board, secret, grids }, text, isWin, ...buttons) {
  const secrets = (grids.length ? grids : [{ secret }]).map((own) => drawn(board, own.secret));
  return box(
    isWin ? "card result win" : "card result",
    news(text),
    line(`The ${nounOf(board)}${grids.length ? "s were" : " was"}`, secrets),
    actions(buttons),
  );
}

/** Whether a reply was overtaken by one that is already shown. */
export function isBehind(reply, shown) {
  const progress = ({ moves, status }) => moves.length + (status === "playing" ? 0 : 1);
  return progress(reply) < progress(shown);
}
