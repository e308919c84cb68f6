/** What fills a row: the palette for pegs, and the keyboard for words. */
import { make } from "./dom.js";
import { MARKS, nameOf, piece, symbolsOf } from "./pieces.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 11;
const MOST_KEYS = 66;

export function palette(board, current, choose) {
  const swatches = board.symbols.map((symbol) =>
    make(
      "button",
      {
        type: "button",
        class: "cell",
        "aria-label": `${nameOf(board, symbol)} ${symbol}`,
        "aria-pressed": String(symbol === current),
        "data-focus": `color-${board.symbols.indexOf(symbol)}`,
        onclick: () => choose(symbol),
      },
      piece(board, symbol),
    ),
  );
  return make("div", { class: "palette", role: "group", "aria-label": "Colors" }, swatches);
}

export function currentColor(board, current) {
  const name = make("strong", {}, nameOf(board, current));
  const text = make("span", {}, make("span", { class: "soft" }, "Current color"), name);
  return make("div", { class: "current" }, piece(board, current), text);
}

function keyRows(symbols) {
  if (symbols.every((symbol) => /^[a-z]$/.test(symbol))) return QWERTY.map((row) => [...row]);
  const keys = symbols.slice(0, MOST_KEYS);
  const count = Math.ceil(keys.length / KEYS_IN_A_ROW);
  const start = (row) => row * KEYS_IN_A_ROW;
  return Array.from({ length: count }, (_, row) => keys.slice(start(row), start(row + 1)));
}

/** Each key shows the most that any row has revealed of its letter. */
export function keyboard(board, moves, type, erase) {
  const known = new Map();
  for (const { guess, feedback } of moves) {
    for (const [place, letter] of symbolsOf(guess).entries()) {
      const rank = (mark) => "byg".indexOf(mark);
      if (rank(feedback[place]) > rank(known.get(letter))) known.set(letter, feedback[place]);
    }
  }
  const key = (text, label, onclick, mark) =>
    make(
      "button",
      { type: "button", "aria-label": label, "data-mark": mark, "data-focus": text, onclick },
      text,
    );
  const rows = keyRows(board.symbols).map((letters) =>
    letters.map((letter) => {
      const mark = known.get(letter);
      return key(letter, mark ? `${letter}, ${MARKS[mark]}` : letter, () => type(letter), mark);
    }),
  );
  rows.at(-1).push(key("\u2190", "Erase", erase));
  const lines = rows.map((keys) => make("div", {}, keys));
  return make("div", { class: "keyboard", role: "group", "aria-label": "Keyboard" }, lines);
}
