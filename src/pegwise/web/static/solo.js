/** One player breaks the computer's code, or a puzzle's. */
import { api, forward, memory } from "./api.js";
import { button, card, codesLeft, fill, make, note, plural, risk } from "./dom.js";
import { codeStyle, speakCode } from "./pieces.js";
import { review } from "./review.js";
import { Table } from "./table.js";

export function setting(key, label, onchange = () => {}) {
  const box = make("input", { type: "checkbox", checked: memory.get(key) ? "" : false });
  box.addEventListener("change", () => {
    memory.set(key, box.checked);
    onchange();
  });
  return make("label", {}, box, label);
}

export const eager = () => Boolean(memory.get("eager"));

/** A list is left out, since the arrow keys choose every code that they pass. */
export const eagerSetting = (board) =>
  !codeStyle(board).isChosen && setting("eager", "Score a row as soon as it is full");

/** Sends a guess. If another tab took the row, it shows that before it reports the refusal. */
export async function sendGuess(path, body, show) {
  try {
    show(await api(`${path}/guesses`, body));
  } catch (error) {
    if (error.status === 409) show(await api(path));
    throw error;
  }
}

/** A button that asks once more before it acts. */
export function giveUpButton(act) {
  const element = button("Give up", () => {
    if (element.textContent === "Give up") element.textContent = "Really give up?";
    else act();
  });
  element.addEventListener("blur", () => fill(element, "Give up"));
  return element;
}

export async function gameView(id, signal) {
  const path = `games/${id}`;
  let game = await api(path);
  const { board } = game;
  const submit = (guess) => sendGuess(path, { guess, row: game.moves.length + 1 }, show);
  const table = new Table(board, { signal, action: "Score row", submit, eager });
  const count = make("p", { "aria-live": "polite" });
  const hintText = make("p", { "aria-live": "polite" });

  /** Asks the engine, and drops an answer that arrives after the game has moved on. */
  async function ask(what, place, use) {
    const asked = game;
    fill(place, "Thinking\u2026");
    try {
      const answer = await api(`${path}/${what}`);
      if (asked === game) fill(place, use(answer));
    } catch (error) {
      if (asked === game) fill(place, error.message);
    }
  }

  function showCount() {
    if (!memory.get("count")) fill(count);
    else ask("count", count, (answer) => memory.get("count") && codesLeft(answer));
  }

  function hint() {
    ask("hint", hintText, (hint) => {
      const { guess, proven } = hint;
      table.setDraft(guess);
      table.draw();
      table.grid.focus({ preventScroll: true });
      return `Try ${speakCode(board, guess)}: ${proven ? "proven best" : "the best found"}.${risk(hint)}`;
    });
  }

  function showPlaying() {
    const resign = () => table.attempt(async () => show(await api(`${path}/resignation`, {})));
    fill(table.heading, `Row ${game.moves.length + 1} of ${game.rows}`);
    fill(hintText);
    fill(
      table.panel,
      note(board.name),
      make("div", { class: "actions" }, button("Hint", hint), giveUpButton(resign)),
      make("div", {}, hintText, count),
      setting("count", "Show how many codes are left", showCount),
      eagerSetting(board),
    );
    showCount();
  }

  function showEnd() {
    const guesses = plural(game.moves.length, "guess", "guesses");
    fill(table.heading, game.status === "won" ? `You won in ${guesses}!` : "You lost.");
    const again = button(
      "Play again",
      () => document.getElementById("open-new").click(),
      "primary",
    );
    const secret = make("p", { role: "status" }, `The code was ${speakCode(board, game.secret)}.`);
    fill(table.panel, secret, again);
    if (!game.moves.length) return;
    const place = card();
    fill(table.below, place);
    ask("review", place, ({ moves }) => review(moves));
  }

  function show(latest) {
    game = latest;
    table.show({ ...game, open: game.status === "playing" });
    if (game.status === "playing") showPlaying();
    else showEnd();
  }

  memory.set("last", id);
  show(game);
  return table.element;
}

/** Each browser gets one game of a puzzle, and comes back to it. */
export async function puzzleView(id) {
  const key = `puzzle ${id}`;
  memory.set(key, memory.get(key) ?? (await api(`puzzles/${id}/games`, {})).id);
  forward(`game/${memory.get(key)}`);
}

/** The bare address resumes the last game, or else starts one. */
export async function homeView() {
  const last = memory.get("last") && (await api(`games/${memory.get("last")}`).catch(() => null));
  forward(`game/${(last?.status === "playing" ? last : await api("games", {})).id}`);
}
