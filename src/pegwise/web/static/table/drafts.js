/** Rows that are being filled. They are stored as they change, so a reload keeps them. */
import { recall, remember, watch } from "../common/memory.js";

export class Draft {
  /** `cursor` is where the next symbol goes. It is past the end once the row has been filled. */
  constructor(length, { symbols = [], feedback = null, cursor = symbols.length } = {}) {
    this.symbols = Array.from({ length }, (_, place) => symbols[place] ?? null);
    Object.assign(this, { feedback, cursor });
  }

  get code() {
    return this.symbols.join("");
  }

  get isFull() {
    return this.symbols.every(Boolean);
  }

  get isEmpty() {
    return !this.symbols.some(Boolean);
  }

  /** The cursor's place, or the last one. */
  get place() {
    return Math.min(this.cursor, this.symbols.length - 1);
  }

  /** The cursor goes on to an empty place. In a row that was full already, it goes on by one. */
  put(symbol) {
    const { symbols, cursor, isFull } = this;
    if (cursor >= symbols.length) return;
    symbols[cursor] = symbol;
    const empty = [symbols.indexOf(null, cursor), symbols.indexOf(null)].find((at) => at >= 0);
    this.cursor = empty ?? (isFull ? cursor + 1 : symbols.length);
  }

  moveTo(place) {
    this.cursor = Math.max(0, Math.min(this.symbols.length - 1, place));
  }

  erase() {
    this.cursor = this.place;
    this.symbols[this.cursor] = null;
    if (this.isEmpty) this.feedback = null;
  }

  eraseBack() {
    if (!this.symbols[this.cursor]) this.moveTo(this.cursor - 1);
    this.erase();
  }
}

/** One board's drafts, by slot: the index of a row to come, or a name for any other. */
export class Drafts {
  #key;
  #length;
  #slots;

  /** `onchange` is called when another tab has changed them. */
  constructor(name, length, signal, onchange) {
    this.#key = `drafts ${name}`;
    this.#length = length;
    this.#slots = recall(this.#key) ?? {};
    watch(this.#key, signal, () => {
      this.#slots = recall(this.#key) ?? {};
      onchange();
    });
  }

  get(slot) {
    return new Draft(this.#length, this.#slots[slot]);
  }

  set(slot, draft) {
    if (draft && (!draft.isEmpty || draft.cursor || draft.feedback)) this.#slots[slot] = draft;
    else delete this.#slots[slot];
    remember(this.#key, Object.keys(this.#slots).length ? this.#slots : undefined);
  }

  /** Drops the drafts of rows that are played. One whose row another guess took moves on. */
  settle(moves) {
    for (const [slot, { guess }] of moves.entries()) {
      if (!this.#slots[slot]) continue;
      const draft = this.get(slot);
      if (draft.code !== guess && this.get(moves.length).isEmpty) this.set(moves.length, draft);
      this.set(slot, null);
    }
  }

  dropAfter(row) {
    for (const slot of Object.keys(this.#slots)) if (Number(slot) > row) this.set(slot, null);
  }

  clear() {
    for (const slot of Object.keys(this.#slots)) this.set(slot, null);
  }
}
