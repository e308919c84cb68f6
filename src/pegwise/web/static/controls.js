/** What enters a code, and what enters feedback, for each of the styles in pieces.js. */
import { fill, make, note } from "./dom.js";
import { codeStyle, feedbackStyle, MARKS, nameOf, piece } from "./pieces.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 11;
const MOST_KEYS = 66;

function palette(board, current, choose) {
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

function currentColor(board, current) {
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
function keyboard(board, moves, type, erase) {
  const known = new Map();
  for (const { guess, feedback } of moves) {
    const marks = feedbackStyle(board).marks(feedback);
    for (const [place, letter] of codeStyle(board).split(guess).entries()) {
      const rank = (mark) => "byg".indexOf(mark);
      if (rank(marks[place]) > rank(known.get(letter))) known.set(letter, marks[place]);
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

/** Without `value`, an option would lose the repeated spaces of its text. */
function optionsFor(texts) {
  return texts.map((text) => make("option", { value: text }, text));
}

function picker(table) {
  const blank = make("option", { value: "" }, "Choose\u2026");
  const list = make("select", { "data-focus": "code" }, blank);
  for (const option of optionsFor(table.board.codes)) list.append(option);
  list.value = table.draft[0] ?? "";
  list.onchange = () => {
    table.setDraft(list.value);
    table.drawRows(); // A new list would forget the letters typed to search it.
  };
  return make("label", { class: "stacked" }, "Code", list);
}

// `tools` lays out a table's controls around its button, and `click` answers a click on a column.
const CODE_ENTRIES = {
  pegs: {
    tools(table, send) {
      const { board, current } = table;
      const choose = (symbol) => {
        table.current = symbol;
        table.draw();
      };
      const actions = make("div", { class: "actions" }, currentColor(board, current), send);
      return [palette(board, current, choose), table.extra, actions];
    },
    click: (table, column) => table.place(column, table.current),
  },
  words: {
    tools(table, send) {
      const type = (letter) => table.place(table.cursor, letter);
      const keys = keyboard(table.board, table.state.moves, type, () => table.erase());
      return [keys, table.extra, send];
    },
    click: (table, column) => table.move(column),
  },
  names: {
    tools: (table, send) => [picker(table), table.extra, send],
    click: (table) => table.controls.querySelector("select").focus(),
  },
};

export function codeEntry(board) {
  return CODE_ENTRIES[codeStyle(board).name];
}

function pegFeedback(board) {
  const options = () => Array.from({ length: board.length + 1 }, (_, n) => make("option", {}, n));
  const [black, white] = [0, 1].map(() => make("select", {}, options()));
  const fields = [make("label", {}, "Black pegs", black), make("label", {}, "White pegs", white)];
  return {
    element: make("div", { class: "fields" }, fields),
    read: () => `${black.value}b${white.value}w`,
    reset() {
      black.value = white.value = 0;
    },
    draw() {},
  };
}

function wordFeedback(board) {
  const tiles = make("div", {
    class: "marks",
    role: "group",
    "aria-label": "Feedback",
    "--length": board.length,
  });
  let marks = [];
  let letters = [];
  const tile = (mark, place) =>
    make(
      "button",
      {
        type: "button",
        class: "cell",
        "aria-label": `Letter ${place + 1}, ${letters[place] ?? "empty"}: ${MARKS[mark]}`,
        "data-focus": `mark-${place}`,
        onclick() {
          marks[place] = { b: "y", y: "g", g: "b" }[mark];
          fill(tiles, marks.map(tile));
        },
      },
      piece(board, letters[place], mark),
    );
  return {
    element: make("div", {}, note("Click each letter until it has its color"), tiles),
    read: () => marks.join(""),
    reset() {
      marks = Array(board.length).fill("b");
    },
    draw(draft) {
      letters = draft;
      fill(tiles, marks.map(tile));
    },
  };
}

function textFeedback(board) {
  const list = make("select", {}, optionsFor(board.feedbacks));
  return {
    element: make("label", { class: "stacked" }, "Feedback", list),
    read: () => list.value,
    reset() {
      list.selectedIndex = 0;
    },
    draw() {},
  };
}

const FEEDBACK_ENTRIES = { keys: pegFeedback, mask: wordFeedback, text: textFeedback };

export function feedbackEntry(board) {
  return FEEDBACK_ENTRIES[feedbackStyle(board).name](board);
}
