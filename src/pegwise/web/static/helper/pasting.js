/** What a player brings to the helper as text: a whole game, and past answers. */
import { ask } from "../common/dialogs.js";
import { box, folded, make, note } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { nounOf, titleOf } from "../common/wording.js";
import { wordsIn } from "../home/games.js";
import { api } from "../host/api.js";

const HOW =
  "Type your guesses. If the last one did not win, paste the squares that your game shares below them.";
const PLAIN = { autocapitalize: "off", spellcheck: "false" };

/** Asks for a game until one can be read. Returns its `grids` and any `mode`, or nothing. */
export async function pastedGame(rules) {
  const field = make("textarea", { ...PLAIN, rows: 7, "aria-label": "Your game", autofocus: "" });
  const choices = [
    ["Cancel", false],
    ["Read it", true, "primary"],
  ];
  let problem = "";
  const content = () => box("stack", note(HOW), field, make("p", { class: "error" }, problem));
  while (await ask("How did I do?", content(), choices)) {
    try {
      return await api("rows", { body: { ...rules, text: field.value } });
    } catch (error) {
      problem = error.message;
    }
  }
  return null;
}

/** One list serves every game of the same codes, however many boards it has. */
const keyOf = (board) => `past answers ${titleOf({ ...board, boards: 1, mode: "normal" })}`;

export function pastAnswers(board) {
  const text = recall(keyOf(board)) ?? "";
  const names = text.split("\n").map((name) => name.trim());
  return board.symbols.length ? wordsIn(text) : names.filter(Boolean);
}

/** A field for them. `changed` is called once the player has left it. */
export function pastAnswersField(board, changed) {
  const label = `Past answers, one ${nounOf(board)} a line`;
  const oninput = ({ target }) => remember(keyOf(board), target.value || undefined);
  const attributes = {
    ...PLAIN,
    rows: 4,
    "aria-label": label,
    placeholder: label,
    oninput,
    onchange: changed,
  };
  return folded(
    "Leave out past answers",
    make("textarea", attributes, recall(keyOf(board))),
    note(
      "This browser keeps the list. One still counts if nothing else fits, and unknown ones are passed over.",
    ),
  );
}
