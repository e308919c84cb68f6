/** What this browser remembers. Where storage is forbidden or full, it lasts as long as the page. */
import { tell } from "./notice.js";

/** Other programs may share the origin, as on github.io. */
const OURS = "pegwise ";
const FULL = "This browser cannot store that, so it lasts only until you leave the page.";

const unsaved = new Map();

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(OURS + key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or with undefined forgets it. Returns whether that will outlast the page. */
export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(OURS + key);
    else localStorage.setItem(OURS + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** The same, for what a player would miss. They are told if it will not last. */
export function keep(key, value) {
  const isKept = remember(key, value);
  if (!isKept) setTimeout(tell, 0, FULL); // After the move itself has cleared the notice.
  return isKept;
}

/** Returns [rest of the key, value] for each key that starts with `prefix`. */
export function recallAll(prefix) {
  let stored = [];
  try {
    stored = Object.keys(localStorage).flatMap((key) =>
      key.startsWith(OURS) ? key.slice(OURS.length) : [],
    );
  } catch {
    // Storage is forbidden, so all that there is, is unsaved.
  }
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), recall(key)])
    .filter(([, value]) => value !== undefined);
}

/** Calls `react` whenever another tab changes a key that starts with `prefix`. */
export function watch(prefix, signal, react) {
  addEventListener("storage", ({ key }) => key?.startsWith(OURS + prefix) && react(), { signal });
}

/** Tells the watchers in this tab of a change, as the browser tells those in the others. */
export function announce(key) {
  dispatchEvent(new StorageEvent("storage", { key: OURS + key }));
}

/** Asks the browser not to erase the storage unasked. It may say no. */
export function askToKeep() {
  navigator.storage?.persist?.().catch(() => {});
}

/** A short stand-in for a value. It chooses the daily puzzles, so it must never change. */
export function digestOf(value) {
  const mix = (hash, character) => Math.imul(hash ^ character.codePointAt(0), 16777619);
  const hash = [...JSON.stringify(value)].reduce(mix, 2166136261);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 0;
}

export function randomText(bytes) {
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), hex).join("");
}
