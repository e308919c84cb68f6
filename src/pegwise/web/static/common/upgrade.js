/** Bringing what earlier versions stored in this browser up to date. */
import { recall, recallAll, remember } from "./memory.js";
import { seatOf, shelve } from "./shelf.js";

const VERSION = 3;

const isId = (value) => /^[\w-]{22,32}$/.test(value);
const isFlag = (value) => typeof value === "boolean";

function unprefixed() {
  const parsed = (key) => {
    try {
      return [[key, JSON.parse(localStorage.getItem(key))]];
    } catch {
      return [];
    }
  };
  try {
    return new Map(Object.keys(localStorage).flatMap(parsed));
  } catch {
    return new Map(); // Storage is forbidden.
  }
}

/** Moving a key first frees the room that it then takes. */
function move(key, value) {
  localStorage.removeItem(key);
  if (!remember(key, value)) localStorage.setItem(key, JSON.stringify(value));
}

/**
 * Versions 1 and 2 had no prefix. A key is moved only if its name and its value are both as they
 * wrote them. One with a name that any program might use is copied, and left where it is.
 */
function adoptKeys() {
  const old = unprefixed();
  const hasEntry = (_, id) => old.has(`entry ${id}`) || id === "hiding";
  const own = {
    entry: (value, id) =>
      value?.id === id && ["game", "duel", "share", "helper"].includes(value.kind),
    record: (_, table) => ["games", "rules"].includes(table),
    drafts: hasEntry,
    review: hasEntry,
    puzzle: isId,
    invite: isId,
    choices: (value) => Boolean(value?.level),
  };
  const plain = {
    last: isId,
    solver: (value) => Array.isArray(value?.moves),
    hiding: (value) => Boolean(value?.rules),
    choices: (value) => Boolean(value?.pegs),
  };
  const settings = {
    name: (value) => typeof value === "string",
    key: isId,
    count: isFlag,
    eager: isFlag,
  };
  const passes = (tests, name, ...more) => Object.hasOwn(tests, name) && tests[name](...more);
  for (const [key, value] of old) {
    const [name, id] = key.split(" ");
    if (id && passes(own, name, value, id)) move(key, value);
    else if (passes(plain, key, value)) remember(key, value);
  }
  const wasHere = recallAll("").length > 0;
  for (const [key, value] of old) if (wasHere && passes(settings, key, value)) remember(key, value);
  return old.get("version") === 2 || recallAll("entry ").length > 0;
}

/** Version 1 had no entries. Its other keys are still in use, and mean what they did. */
function makeEntries() {
  for (const [puzzle, id] of recallAll("puzzle ")) shelve(id, { kind: "game", puzzle, changed: 0 });
  for (const [, token] of recallAll("invite ")) seatOf(token, { changed: 0 });
  const solver = recall("solver");
  if (solver) shelve("solver", { kind: "helper", ...solver, changed: 0 });
  if (recall("last")) shelve(recall("last"), { kind: "game", changed: 1 });
}

/** Version 2 had no choice of an item's columns, and took a file as it stands. */
function keepColumns() {
  for (const [key, value] of recallAll("")) {
    if (value?.rules?.items)
      remember(key, { ...value, rules: { headings: ["*"], ...value.rules } });
  }
}

export function upgrade() {
  if (recall("version") >= VERSION) return;
  if (!adoptKeys()) makeEntries();
  keepColumns();
  remember("version", VERSION);
}
