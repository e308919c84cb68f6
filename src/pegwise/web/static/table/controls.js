/**
 * What enters a code, for each look in codes.js. `beside` stands by the row in play and `below`
 * under the board. Controls are made once, and any `update` makes them show the table's state.
 */

import { box, fill, group, key, make, note, set } from "../common/dom.js";
import { capital, oneOf } from "../common/wording.js";
import { codeStyle, piece, speakSymbol } from "./codes.js";
import { feedbackStyle, MARKS } from "./feedback.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 10;
const MOST_KEYS = 66;
const MOST_MATCHES = 30;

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

/** With several boards, a key has a patch of color for each, laid out as the boards are. */
function markKey(element, letter, marks) {
  const [first, isAlike] = [marks[0], new Set(marks).size === 1];
  const spoken = isAlike
    ? MARKS[first]
    : marks.map((mark, on) => `board ${on + 1} ${MARKS[mark] ?? "untried"}`).join(", ");
  const patches = marks.map((mark) => make("i", { "data-mark": mark }));
  set(element, { "data-mark": isAlike && first, "aria-label": spoken && `${letter}, ${spoken}` });
  fill(element, !isAlike && make("span", { class: "patches" }, patches), make("span", {}, letter));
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
    update(_, __, grids) {
      const known = grids.map(({ moves }) => knownLetters(table.board, moves));
      for (const [letter, element] of keys) {
        const marks = grids.map(({ solved }, on) => {
          const mark = known[on].get(letter);
          return solved && mark ? "b" : mark;
        });
        markKey(element, letter, marks);
      }
    },
  };
}

/** Without case, accents or signs, so that "kaisa" finds Kai'Sa. */
const bare = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The codes that have what was typed: any that is just that, those that start so, and the rest. */
function matching(codes, typed) {
  const wanted = bare(typed);
  const rank = (code) =>
    (code !== typed) + (bare(code) !== wanted) + !bare(code).startsWith(wanted);
  const found = codes.filter((code) => bare(code).includes(wanted));
  return typed ? found.sort((one, other) => rank(one) - rank(other)) : found;
}

/** A field that finds a code by its name. Enter takes the first match, and then plays the row. */
function picker(table) {
  const { board } = table;
  const matches = group("chips matches", "Matches");
  let played = new Set();
  function use(code) {
    input.value = "";
    table.use(code);
  }
  function offer() {
    const found = matching(board.codes, input.value).filter((code) => !played.has(code));
    const chips = found
      .slice(0, MOST_MATCHES)
      .map((code) => key({ class: "chip" }, () => use(code), code));
    const more = found.length > MOST_MATCHES && note(`and ${found.length - MOST_MATCHES} more`);
    fill(matches, chips, more, !found.length && note("Nothing that is left has that name."));
    return found[0];
  }
  function onkeydown({ key: name, repeat, isComposing }) {
    if (name !== "Enter" || repeat || isComposing) return;
    if (!input.value) table.submit();
    else if (offer()) use(offer());
  }
  const label = `Find ${oneOf(board)}`;
  const input = make("input", {
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: offer,
    onkeydown,
  });
  return {
    below: box("stack finder", input, matches),
    update(_, moves) {
      played = new Set(moves.map(({ guess }) => guess));
      offer();
    },
  };
}

/** The few words of a terminal, of which one is the secret. */
function wordList(table) {
  const keys = table.board.codes.map((word) => key({ class: "chip" }, () => table.use(word), word));
  return {
    below: group("chips words-list", "Words", keys),
    update(_, moves) {
      const played = moves.map(({ guess }) => guess);
      for (const element of keys)
        element.classList.toggle("tried", played.includes(element.textContent));
    },
  };
}

export function codeControls(table) {
  if (feedbackStyle(table.board).name === "likeness" && table.board.codes.length)
    return wordList(table);
  return { pegs: palette, words: keyboard, names: picker }[codeStyle(table.board).look](table);
}
