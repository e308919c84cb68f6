/** How codes look and are spoken. A game has one style, which `codeStyle` chooses. */
import { make } from "../common/dom.js";

const DARK = "#14171f";
const COLORS = [
  ["Red", "#d42a33"],
  ["Blue", "#1f66e0"],
  ["Purple", "#8442cf"],
  ["Yellow", "#f7ce3e", DARK],
  ["Green", "#15803f"],
  ["Pink", "#f9a3cd", DARK],
  ["Orange", "#f5862b", DARK],
  ["Cyan", "#55d8ec", DARK],
  ["Brown", "#875330"],
  ["White", "#f4f4f2", DARK],
  ["Grey", "#676d79"],
  ["Lime", "#aee545", DARK],
  ["Teal", "#0c7675"],
  ["Navy", "#283f96"],
  ["Olive", "#6e7016"],
  ["Sand", "#dcc59b", DARK],
];

/** A letter keeps its accents. */
const split = (code) => code.match(/\P{M}\p{M}*/gu) ?? [];
const colorOf = (board, symbol) => COLORS[board.symbols.indexOf(symbol)] ?? [symbol, "#4a5268"];

function peg(symbol, color, ink = "#ffffff") {
  if (!symbol) return make("span", { class: "peg empty" });
  return make("span", { class: "peg", "--color": color, "--ink": ink }, symbol);
}

// `look` is the class of the board. `noun` is what is hidden, and `unit` what it is made of.
const PEGS = {
  look: "pegs",
  noun: "code",
  unit: "color",
  split,
  draw: (board, symbol) => peg(symbol, ...colorOf(board, symbol).slice(1)),
  speak: (board, symbol) => colorOf(board, symbol)[0],
  separator: ", ",
};

const DIGITS = {
  ...PEGS,
  noun: "number",
  unit: "digit",
  draw: (_, symbol) => peg(symbol, "#ece4d2", DARK),
  speak: (_, symbol) => symbol,
  separator: " ",
};

const WORDS = {
  look: "words",
  noun: "word",
  unit: "letter",
  split,
  draw: (_, symbol, mark) => make("span", { class: "tile", "data-mark": mark }, symbol),
  speak: (_, symbol) => symbol.toUpperCase(),
  separator: "",
};

const SIGNS = { ...WORDS, noun: "code", unit: "symbol" };

/** A code that is not made of symbols fills the row's only place. */
const NAMES = {
  look: "names",
  noun: "code",
  unit: "code",
  split: (code) => (code ? [code] : []),
  draw: (_, code) => make("span", { class: "name" }, code),
  speak: (_, code) => code,
  separator: "",
};

const ITEMS = { ...NAMES, noun: "item", unit: "item" };

export function codeStyle({ kind, symbols }) {
  if (kind === "items") return ITEMS;
  if (!symbols.length) return NAMES;
  if (kind === "pegs") return symbols.join("") === "0123456789" ? DIGITS : PEGS;
  if (symbols.includes("=")) return { ...SIGNS, noun: "equation" };
  return symbols.some((symbol) => /[\d=+]/.test(symbol)) ? SIGNS : WORDS;
}

export function piece(board, symbol, mark) {
  return codeStyle(board).draw(board, symbol, mark);
}

export function speakSymbol(board, symbol) {
  return symbol ? codeStyle(board).speak(board, symbol) : "empty";
}

export function speakCode(board, code) {
  const { split, separator } = codeStyle(board);
  return split(code)
    .map((symbol) => speakSymbol(board, symbol))
    .join(separator);
}
