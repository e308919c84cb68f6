/** The computer's keyboard, at a table. */
import { focusView } from "../common/dom.js";

const EDITS = new Map([
  ["Backspace", (draft) => draft.eraseBack()],
  ["Delete", (draft) => draft.erase()],
  ["ArrowLeft", (draft) => draft.moveTo(draft.cursor - 1)],
  ["ArrowRight", (draft) => draft.moveTo(draft.cursor + 1)],
  ["Home", (draft) => draft.moveTo(0)],
]);

function commandFor(table, { key, target, repeat }) {
  const symbol = table.board.symbols.find((symbol) => symbol.toLowerCase() === key.toLowerCase());
  if (symbol) return () => table.type(symbol);
  if (EDITS.has(key)) return () => table.edit(EDITS.get(key));
  // Whatever has the focus keeps its own use of these.
  if (key === "Enter" && !target.closest("a, button, summary")) {
    return () => repeat || table.submit();
  }
  if (key === " " && !target.closest("a, button, summary, input") && table.turnsTiles) {
    return () => table.tap(table.draft.place);
  }
  return null;
}

export function listenToKeys(table, signal) {
  function press(event) {
    const isElsewhere = event.target.closest(
      "dialog, select, textarea, input:not([type=checkbox])",
    );
    // AltGr, which some layouts need for letters, comes as Ctrl with Alt on Windows.
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (!table.draft || isElsewhere || isShortcut) return;
    // A name is typed in its field, which gets this very key once it has the focus.
    if (/^\S$/u.test(event.key)) table.element.querySelector(".finder input")?.focus();
    const command = commandFor(table, event);
    if (!command) return;
    event.preventDefault();
    focusView();
    command();
  }
  document.addEventListener("keydown", press, { signal });
}
