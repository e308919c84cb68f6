/** The new-game dialog. It remembers what was chosen, with rows and mode for each family of games. */

import { open } from "../common/dialogs.js";
import { fill, make } from "../common/dom.js";
import { askToKeep, recall, remember } from "../common/memory.js";
import { go } from "../common/routes.js";
import { discardUntouched, newHelper, shelve, shelveGame } from "../common/shelf.js";
import { isClassic, titleOf } from "../common/wording.js";
import { api, usualBoard } from "../host/api.js";
import { hasServer } from "../host/host.js";
import { hasMask } from "../table/feedback.js";
import { chooseColumns } from "./columns.js";
import { GAMES, terminalOf, wordsIn } from "./games.js";

const USUAL = "usual";
const BOARD_FIELDS = ["game", "pegs", "colors", "repeats"];
const FAMILY_FIELDS = ["level", "rows", "mode"];

const dialog = document.getElementById("new-game");
const form = dialog.querySelector("form");
const message = form.querySelector("[role=alert]");
const columns = document.getElementById("columns");
const fields = form.elements;
let usual = null;
let family = null;
let isStarting = false;
/** A promise of a function that gives the rules of the chosen file of items. */
let table = null;

const familyOf = (board) => (hasMask(board) ? "words" : "others");

/** Opens a game that has just been started. `facts` go into its entry. */
export function play(game, facts = {}) {
  askToKeep();
  discardUntouched();
  shelveGame(game);
  shelve(game.id, facts);
  go(`game/${game.id}`);
}

function restore(values) {
  for (const [name, value] of Object.entries(values ?? {})) {
    const field = fields[name];
    if (!field.options || [...field.options].some((option) => option.value === value)) {
      field.value = value;
    }
  }
}

function save(key, names) {
  remember(key, Object.fromEntries(names.map((name) => [name, fields[name].value])));
}

function showWhatApplies() {
  const { game, way, level, mode } = fields;
  const named = GAMES[game.value]?.tiles ? "words" : "others";
  const chosen = game.value === USUAL ? familyOf(usual) : named;
  if (chosen !== family) {
    family = chosen;
    restore({ level: USUAL, mode: "normal", ...recall(`choices ${family}`) });
  }
  const rows = way.value !== "helper";
  const isAlone = ["solo", "helper"].includes(way.value);
  const boards = isAlone && !GAMES[game.value]?.fixed && game.value !== USUAL;
  const extra = boards ? Number(fields.boards.value) - 1 : 0;
  const applies = {
    server: hasServer,
    custom: game.value === "custom",
    items: game.value === "items",
    boards,
    words: game.value === "fallout",
    codemaker: boards && extra < 1,
    mode: extra < 1 && (game.value === "absurdle" || !GAMES[game.value]?.fixed),
    rows,
    other: rows && level.value === "other",
  };
  fill(document.getElementById("extra-rows"), extra > 0 && `, plus ${extra}`);
  for (const label of form.querySelectorAll("[data-if]")) {
    label.hidden = label.control.disabled = !applies[label.dataset.if];
  }
  for (const option of game.options) option.disabled = !isAlone && GAMES[option.value]?.fixed;
  columns.hidden = !applies.items;
  mode.querySelector("[value=hard]").disabled = family !== "words";
}

async function chosenGame() {
  const { game, pegs, colors, repeats } = fields;
  if (game.value === "items") return (await table)();
  if (game.value === "fallout") return { game: "fallout", answers: wordsIn(fields.words.value) };
  if (game.value !== "custom") return { game: game.value === USUAL ? undefined : game.value };
  if (repeats.value !== "any" && Number(colors.value) < Number(pegs.value)) {
    throw new Error("Without repeats, there must be at least as many colors as pegs.");
  }
  return { game: `${Number(pegs.value)}x${Number(colors.value)}`, repeats: repeats.value };
}

async function start() {
  const { level, way, mode } = fields;
  const given = (name, value) => !fields[name].disabled && { [name]: value };
  const rules = {
    ...(await chosenGame()),
    mode: mode.disabled ? "normal" : mode.value,
    ...given("boards", Number(fields.boards.value)),
    ...given("codemaker", fields.codemaker.value),
  };
  const board = await api("boards", { body: rules });
  const chosen = Number(level.value === "other" ? fields.rows.value : level.value);
  const rows = level.value === USUAL ? board.rows : chosen + board.boards - 1;
  if (way.value === "solo") return play(await api("games", { body: { ...rules, rows } }));
  if (way.value === "helper") return go(`helper/${newHelper(rules, { title: titleOf(board) })}`);
  remember("hiding", { rules, rows });
  return go(`hide/${way.value}`);
}

async function submit(event) {
  event.preventDefault();
  if (isStarting) return;
  isStarting = true;
  fill(message, make("span", { class: "soft" }, "Starting\u2026"));
  try {
    await start();
    askToKeep();
    save("choices", BOARD_FIELDS);
    save(`choices ${family}`, FAMILY_FIELDS);
    dialog.close();
  } catch (error) {
    fill(message, error.message);
  }
  isStarting = false;
}

/** Offers the server's own game first, if that is not the classic one. */
async function offerUsual() {
  const board = await usualBoard().catch(() => null);
  if (usual || !board || isClassic(board)) return;
  usual = board;
  fields.game.prepend(make("option", { value: USUAL }, `This server's game: ${titleOf(board)}`));
  restore({ game: USUAL, ...recall("choices") });
  showWhatApplies();
  if (fields.game.value === USUAL) fields.mode.value = board.mode;
}

export function openNewGame(way = "solo") {
  restore({ way, boards: 1, codemaker: "fixed" });
  fill(message);
  showWhatApplies();
  open(dialog);
  offerUsual();
}

export function setUpNewGame() {
  const named = Object.entries(GAMES).map(([value, { title, like }]) =>
    make("option", { value }, `${title}. ${like}`),
  );
  fields.game.prepend(...named);
  restore({ game: "classic", words: terminalOf(Math.random()).join(" ") });
  form.onsubmit = submit;
  form.oninput = () => {
    fill(message);
    showWhatApplies();
  };
  fields.items.onchange = () => {
    table = chooseColumns(columns, fields.items.files[0]);
    table.catch((error) => fill(columns, make("p", { class: "error" }, error.message)));
  };
  restore(recall("choices"));
  offerUsual();
}
