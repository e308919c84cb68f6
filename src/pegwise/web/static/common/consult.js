/** Questions to the engine, whose answers may be slow. */
import { api } from "../host/api.js";
import { speakCode } from "../table/codes.js";
import { drawn } from "../table/rows.js";
import { button, fill, focusView, key, make, note } from "./dom.js";

/** A place for an answer, which a screen reader reads out. */
export const aside = () => make("div", { class: "aside", "aria-live": "polite" });

/** Fills `place` with what `use` makes of the engine's answer, or with a way to ask again. */
export async function consult(place, path, options, use) {
  const { body, signal, waiting = "Thinking\u2026" } = options;
  fill(place, note(waiting));
  try {
    fill(place, use(await api(path, { body, signal, engine: true })));
  } catch (error) {
    if (signal.aborted) return;
    const again = button("Try again", () => consult(place, path, options, use));
    fill(place, make("p", { class: "error" }, error.message), again);
  }
}

/** A guess that a tap puts in the row. */
export function suggestion(table, guess) {
  const attributes = { class: "chip", "aria-label": `Use ${speakCode(table.board, guess)}` };
  function use() {
    table.use(guess);
    focusView();
  }
  return key(attributes, use, drawn(table.board, guess));
}
