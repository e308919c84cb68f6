/**
 * What enters a code, for each look in codes.js. `beside` stands by the row in play and `below`
 * under the board. Controls are made once, and any `update` makes them show the table's state.
 */

import { group, key, make, set } from "../common/dom.js";
import { capital } from "../common/wording.js";
import { codeStyle, piece, speakSymbol } from "./codes.js";
import { feedbackStyle, MARKS } from "./feedback.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 10;
const MOST_KEYS = 66;

function eraser(table, style = "eraser") {
  const erase = () => table.edit((draft) => draft.eraseBack());
  return key({ class: style, "aria-label": "Erase" }, erase, make("span"));
}

function palette(table) {
  const { board } = table;
  const swatches = board.symbols.map((symbol) => {
    const label = [...new Set([speakSymbol(board, symbol), symbol])].join(" ");
    const attributes = { class: "cell", "aria-label": label };
    return key(attributes, () => table.type(symbol), piece(board, symbol));
  });
  const keys = [...swatches, eraser(table, "cell eraser")];
  const element = group("palette", `${capital(codeStyle(board).unit)}s`, keys);
  const across = Math.ceil(keys.length / Math.ceil(keys.length / 9));
  return { beside: set(element, { "--across": across }) };
}

function keyRows(symbols) {
  if (symbols.every((symbol) => /^[a-z]$/.test(symbol))) return QWERTY.map((row) => [...row]);
  const keys = symbols.slice(0, MOST_KEYS);
  const count = Math.ceil((keys.length + 3) / KEYS_IN_A_ROW); // Enter and Erase need room too.
  const start = (row) => row * KEYS_IN_A_ROW;
  return Array.from({ length: count }, (_, row) => keys.slice(start(row), start(row + 1)));
}

/** The most that any row has revealed of each letter. */
function knownLetters(board, moves) {
  const known = new Map();
  const rank = (mark) => "byg".indexOf(mark);
  for (const { guess, feedback } of moves) {
    const marks = feedbackStyle(board).marks(feedback);
    for (const [place, letter] of codeStyle(board).split(guess).entries()) {
      if (rank(marks[place]) > rank(known.get(letter))) known.set(letter, marks[place]);
    }
  }
  return known;
}

function keyboard(table) {
  const rows = keyRows(table.board.symbols).map((letters) =>
    letters.map((letter) => key({}, () => table.type(letter), letter)),
  );
  const keys = new Map(rows.flat().map((element) => [element.textContent, element]));
  const enter = ({ detail: clicks }) => clicks > 1 || table.submit();
  rows.at(-1).unshift(key({ class: "enter" }, enter, "Enter"));
  rows.at(-1).push(eraser(table));
  const lines = rows.map((row) => make("div", {}, row));
  return {
    below: group("keyboard", "Keyboard", lines),
    hasEnter: true,
    update(_, moves) {
      const known = knownLetters(table.board, moves);
      for (const [letter, element] of keys) {
        const mark = known.get(letter);
        set(element, { "data-mark": mark, "aria-label": mark && `${letter}, ${MARKS[mark]}` });
      }
    },
  };
}

/** A list of [value, text]. Without `value`, an option would lose its text's repeated spaces. */
export function chooser(label, options, choose) {
  const blank = make("option", { value: "" }, "Choose\u2026");
  const items = options.map(([value, text]) => make("option", { value }, text));
  const list = make("select", { onchange: () => choose(list.value || null) }, blank, items);
  function show(value) {
    if (list.value !== value) list.value = value;
  }
  return { below: make("label", { class: "stacked" }, label, list), show };
}

function picker(table) {
  const options = table.board.codes.map((code) => [code, code]);
  const label = capital(codeStyle(table.board).noun);
  const { below, show } = chooser(label, options, (code) => table.use(code ?? ""));
  return { below, update: (draft) => show(draft.code) };
}

export function codeControls(table) {
  return { pegs: palette, words: keyboard, names: picker }[codeStyle(table.board).look](table);
}
