/** Starting a named game. Its daily puzzle depends only on its name and on the player's date. */
import { digestOf } from "../common/memory.js";
import { go } from "../common/routes.js";
import { entries } from "../common/shelf.js";
import { api } from "../host/api.js";
import { openerOf, terminalOf } from "./games.js";
import { play } from "./setup.js";

/** As 2026-12-31, so many days ago. */
export function dayOf(ago = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - ago))
    .toISOString()
    .slice(0, 10);
}

export const dailyEntry = (all, name, day) =>
  all.find((entry) => entry.name === name && entry.day === day);

const rulesOf = (game, seed) => ({
  game,
  seed,
  answers: game === "fallout" ? terminalOf(seed) : undefined,
});

export async function playNamed(name) {
  play(await api("games", { body: rulesOf(name, digestOf(Math.random())) }));
}

export async function playDaily(name) {
  const day = dayOf();
  const begun = dailyEntry(entries(), name, day);
  if (begun) return go(`game/${begun.id}`);
  const seed = digestOf([name, day]);
  const game = await api("games", { body: rulesOf(name, seed) });
  if (game.board.codemaker === "fixed") return play(game, { name, day });
  const opened = await api(`games/${game.id}/guesses`, { body: { guess: openerOf(seed), row: 1 } });
  return play(opened, { name, day, given: 1 });
}
