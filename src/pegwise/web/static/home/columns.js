/** A file of items in the new-game dialog: its first rows, and the choice of columns and rules. */
import { box, fill, group, make, note, set } from "../common/dom.js";
import { plural } from "../common/numbers.js";
import { capital } from "../common/wording.js";
import { api } from "../host/api.js";

const MAX_FILE_BYTES = 2_000_000;
const ROWS_SHOWN = 3;

const quoted = (value) => (/[,"]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
const field = (value) => make("input", { value, autocapitalize: "off" });

function select(attributes, options, value) {
  const items = options.map(([own, text]) => make("option", { value: own }, text));
  return Object.assign(make("select", attributes, items), { value });
}

const distinct = (cells) => [...new Set(cells)].filter(Boolean).map(quoted).join();
const columnList = (others) =>
  select(
    {},
    others.map((own) => [own, own]),
    others[0],
  );

// Each rule has its name for players, and perhaps a question with a field for the answer.
const RULES = {
  text: ["Same or not"],
  list: ["List of values", "The mark between them", () => field(",")],
  number: ["Number or date", "Any values below all numbers, such as Unknown", () => field("")],
  date: ["Other dates", "Its form, such as %d/%m/%Y", () => field("%d/%m/%Y")],
  year: ["Year of a date"],
  order: ["In an order", "Its values, the lowest first", (cells) => field(distinct(cells))],
  within: ["Close is green", "How close, such as 2 or 10%", () => field("1")],
  near: ["Close is yellow", "How close, such as 2 or 10%", () => field("1")],
  swap: ["May be swapped", "Yellow if it is in the column", (_, others) => columnList(others)],
};

/** One column's controls. `rule` gives what they say, or nothing if the column is left out. */
function ruleControls({ headings, rows, chosen, rules }, column) {
  const heading = headings[column];
  const shown = make("input", { type: "checkbox", checked: chosen.includes(column) && "" });
  const names = Object.entries(RULES).map(([name, [text]]) => [name, text]);
  const kind = select({ "aria-label": `Rule of ${heading}`, onchange: ask }, names, rules[column]);
  const element = group("rule", heading);
  let argument;
  function ask() {
    const cells = rows.map((row) => row[column]);
    const [, question, makeField] = RULES[kind.value];
    argument = makeField?.(cells, headings.toSpliced(column, 1));
    const asked = argument && make("label", { class: "soft" }, question, argument);
    fill(element, make("label", {}, shown, heading), kind, asked);
  }
  ask();
  const rule = () =>
    shown.checked && (argument?.value ? `${kind.value}:${argument.value}` : kind.value);
  return { element, rule };
}

function preview({ headings, rows }) {
  const line = (tag, cells) =>
    make(
      "tr",
      {},
      cells.map((cell) => make(tag, {}, cell)),
    );
  const table = make(
    "table",
    {},
    line("th", headings),
    rows.slice(0, ROWS_SHOWN).map((row) => line("td", row)),
  );
  return set(group("preview", "The first rows", table), { tabindex: 0 });
}

/** Fills `place` with one reading of a file. Returns a function that gives the game's rules. */
function showReading(place, reading) {
  const { headings, rows, chosen } = reading;
  const controls = headings.map((_, column) => ruleControls(reading, column));
  const names = select({ onchange: hideNames }, [...headings.entries()], chosen[0]);
  function hideNames() {
    for (const [column, { element }] of controls.entries())
      element.hidden = column === names.selectedIndex;
  }
  hideNames();
  fill(
    place,
    preview(reading),
    make("label", {}, `The names of its ${plural(rows.length, "item")}`, names),
    note("Tick the columns that the game shows, and say how it compares them."),
    controls.map(({ element }) => element),
  );
  return () => {
    const given = controls.map(({ rule }, column) => [column, rule()]);
    const taken = given.filter(([column, rule]) => rule && column !== names.selectedIndex);
    if (!taken.length) throw new Error("Tick at least one column.");
    const pick = (row) => [row[names.selectedIndex], ...taken.map(([column]) => row[column])];
    // A swap holds for both columns, so the other's own rule gives way.
    const swapped = taken.map(([, rule]) => rule.startsWith("swap:") && rule.slice("swap:".length));
    const ruled = taken.filter(
      ([column, rule]) => rule.startsWith("swap:") || !swapped.includes(headings[column]),
    );
    return {
      // Only these columns are stored, and go into a puzzle's link.
      items: JSON.stringify({ columns: pick(headings), data: rows.map(pick) }),
      headings: pick(headings),
      column: Object.fromEntries(ruled.map(([column, rule]) => [headings[column], rule])),
    };
  };
}

/** Reads a file into `place`. Returns a function that gives the rules as they are chosen then. */
export async function chooseColumns(place, file) {
  fill(place, note("Reading\u2026"));
  if (!file) throw new Error("Choose a file.");
  if (file.size > MAX_FILE_BYTES) throw new Error("The file may have at most 2 MB.");
  const items = await file.text();
  if (items.includes("\ufffd")) throw new Error("The file is not UTF-8. Save it as CSV UTF-8.");
  if (!items.trim()) throw new Error("The file is empty.");
  const { readings } = await api("tables", { body: { items }, quiet: true });
  const body = box("stack");
  let rules = showReading(body, readings[0]);
  function onchange({ target }) {
    rules = showReading(body, readings[target.value]);
  }
  const layouts = readings.map(({ layout }, index) => [index, capital(layout)]);
  fill(
    place,
    readings[1] && make("label", {}, "How to read the file", select({ onchange }, layouts, 0)),
    body,
  );
  place.scrollIntoView({ block: "start" });
  return () => rules();
}
