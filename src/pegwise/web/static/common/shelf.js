/**
 * This browser's games, duels, puzzles and helper boards. Each is an entry under a key of its own,
 * so that tabs do not overwrite each other's. An entry's `kind` and `id` are also its address.
 */
import { forgetRecords } from "../host/engine.js";
import {
  announce,
  isSame,
  keep,
  randomText,
  recall,
  recallAll,
  remember,
  watch,
} from "./memory.js";
import { titleOf } from "./wording.js";

const PREFIX = "entry ";
const KEPT_REVIEWS = 30;

export const entryOf = (id) => recall(PREFIX + id);
export const watchShelf = (id, signal, react) => watch(PREFIX + id, signal, react);
export const announceChange = (id) => announce(PREFIX + id);

/** Removes an entry, and all that this browser keeps of it. */
export function discard(id) {
  const { puzzle } = entryOf(id) ?? {};
  const keys = [
    PREFIX + id,
    `drafts ${id}`,
    `editing ${id}`,
    `review ${id}`,
    puzzle && `puzzle ${puzzle}`,
  ];
  for (const key of keys.filter(Boolean)) remember(key, undefined);
  forgetRecords(id);
}

/** Unlists the games that were started and never touched, so that they do not bury the rest. */
export function discardUntouched() {
  for (const { id, kind, status, guesses, puzzle, hints } of entries()) {
    const isBlank = kind === "game" && status === "playing" && !guesses && !puzzle && !hints;
    // Another tab may still show the game. It lists it again with its first move.
    if (isBlank && !recall(`drafts ${id}`)) remember(PREFIX + id, undefined);
  }
}

/** A review can be made again, and takes more room than its game. */
export function discardOldReviews() {
  for (const { id } of entries().slice(KEPT_REVIEWS)) remember(`review ${id}`, undefined);
}

/** The latest first. */
export function entries() {
  return recallAll(PREFIX)
    .map(([, entry]) => entry)
    .sort((one, other) => other.changed - one.changed);
}

/** Adds to an entry. Returns whether it will outlast the page. */
export function shelve(id, facts) {
  const old = entryOf(id);
  const entry = { changed: Date.now(), ...old, id, ...facts };
  // Learning what an entry of version 1 holds is no change to it.
  if (old?.title && !isSame(entry, old) && !facts.changed) entry.changed = Date.now();
  return keep(PREFIX + id, entry);
}

export function shelveGame({ id, board, rows, moves, status, given_up: givenUp }) {
  const progress = { status, givenUp, rows, guesses: moves.length };
  shelve(id, { kind: "game", title: titleOf(board), ...progress });
}

/** Returns the id of a seat's entry. It stands in the address, which so gives nothing away. */
export function seatOf(token, facts = {}) {
  const id = entries().find((entry) => entry.token === token)?.id ?? randomText(4);
  if (shelve(id, { kind: "duel", token, ...facts })) return id;
  remember(PREFIX + id, undefined); // Without storage, only the address survives a reload.
  shelve(token, { kind: "duel", token, ...facts });
  return token;
}

export function shelveDuel({ token, game, role, round, you, other, invite }) {
  const isMyTurn = role === "breaker";
  const progress = {
    round,
    invite,
    isMyTurn,
    isClosed: undefined,
    friend: other.name,
    scores: [you.score, other.score],
  };
  return seatOf(token, { title: titleOf(game.board), ...progress });
}

export function newHelper(rules, facts) {
  const id = randomText(4);
  shelve(id, { kind: "helper", rules, moves: [], ...facts });
  return id;
}
