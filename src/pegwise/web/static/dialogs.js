/** The new-game dialog, and "how to play". */
import { api, go, memory } from "./api.js";
import { fill, make } from "./dom.js";
import { codeStyle, feedbackStyle, fixedRow } from "./pieces.js";

const dialog = document.getElementById("new-game");
const form = dialog.querySelector("form");
const fields = form.elements;
let usual = null;

/** Whether the chosen game marks each letter, so that it has a hard mode and needs few rows. */
function hasMask() {
  if (fields.game.value === "") return feedbackStyle(usual).name === "mask";
  return fields.game.value === "wordle";
}

function showWhatApplies() {
  const rows = fields.way.value !== "solver";
  const applies = {
    custom: fields.game.value === "custom",
    rows,
    other: rows && fields.level.value === "other",
  };
  for (const label of form.querySelectorAll("[data-if]")) {
    label.hidden = label.control.disabled = !applies[label.dataset.if];
  }
  fields.mode.querySelector("[value=hard]").disabled = !hasMask();
  if (fields.mode.value === "hard" && !hasMask()) fields.mode.value = "normal";
}

async function start() {
  const { game, pegs, colors, repeats, mode, level, way } = fields;
  const rules = { game: game.value || undefined, mode: mode.value };
  if (game.value === "custom") {
    Object.assign(rules, { game: `${pegs.value}x${colors.value}`, repeats: repeats.value });
  }
  const rows = Number(level.value === "other" ? fields.rows.value : level.value);
  if (way.value === "solo") return go(`game/${(await api("games", { ...rules, rows })).id}`);
  await api("boards", rules); // Bad rules are refused here, while they can still be changed.
  if (way.value === "solver") memory.set("solver", { rules, moves: [] });
  else memory.set("hiding", { rules, rows });
  return go(way.value === "solver" ? "solver" : `hide/${way.value}`);
}

function drawExample() {
  const board = { kind: "pegs", feedback: "keys", length: 4, symbols: [..."123456"] };
  fill(
    document.getElementById("example"),
    fixedRow(board, {
      caption: "Code",
      label: "The code: Red, Blue, Purple, Yellow",
      symbols: [..."1234"],
    }),
    fixedRow(board, {
      caption: "Guess",
      label: "The guess Red, Red, Blue, Blue gets 1 black, 1 white",
      symbols: [..."1122"],
      feedback: "1b1w",
    }),
  );
}

/** Makes "how to play" fit this game. Feedback that is only text has the server's explanation. */
export function setHelp(board) {
  const { needsHelp = false } = feedbackStyle(board);
  const { help, isChosen = false } = codeStyle(board);
  const paragraphs = needsHelp ? [help, board.help].map((text) => make("p", {}, text)) : [];
  fill(document.getElementById("own-help"), paragraphs);
  document.getElementById("usual-help").hidden = needsHelp;
  document.getElementById("keys-help").hidden = isChosen;
}

export async function setUpDialogs() {
  const error = form.querySelector(".error");
  document.getElementById("open-help").onclick = () => document.getElementById("help").showModal();
  document.getElementById("open-new").onclick = () => {
    fill(error);
    dialog.showModal();
  };
  for (const closer of document.querySelectorAll("[data-close]")) {
    closer.onclick = () => closer.closest("dialog").close();
  }
  fields.game.onchange = () => {
    if (hasMask()) fields.level.value = "6";
  };
  form.onchange = showWhatApplies;
  form.onsubmit = (event) => {
    event.preventDefault();
    start().then(
      () => dialog.close(),
      (refusal) => fill(error, refusal.message),
    );
  };
  drawExample();
  showWhatApplies();

  usual = await api("boards", {}).catch(() => null);
  if (usual && usual.name !== "4x6") {
    fields.game.prepend(make("option", { value: "" }, usual.name));
    fields.game.value = "";
    fields.mode.value = usual.mode;
    showWhatApplies();
  }
}
