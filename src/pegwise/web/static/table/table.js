/** The board that every view plays on. A view owns its game; the table owns the rows being filled. */

import { box, fill, focusView, group, make, set } from "../common/dom.js";
import { dismiss, tell } from "../common/notice.js";
import { oneOf, refusalOf } from "../common/wording.js";
import { setHelp } from "../home/help.js";
import { codeStyle, speakCode, speakSymbol } from "./codes.js";
import { Draft, Drafts } from "./drafts.js";
import { EntryRow } from "./entry.js";
import { acrossOf, boardGrid } from "./grids.js";
import { listenToKeys } from "./keys.js";
import { boardRow, speakMove } from "./rows.js";

const LEAST_ROWS = 6;
const DOUBLE_PRESS_MILLISECONDS = 400;
const SAME_GUESS = "Each board gets the same guess. To change it, tap it on another board.";

export class Table {
  #state = null;
  /** Rows that were submitted and have no answer yet. Typing goes on in the row after them. */
  #sent = [];
  #sentAt = 0;
  /** Resolves once no row is on its way. */
  sending;
  #drafts;
  #entryRow;
  #rows = new Map();
  #speech = make("p", { class: "unseen", "aria-live": "polite" });
  #tools = box("stack tools");
  #grids = set(group("grids", "Boards"), { tabindex: 0 });

  /** Drafts are kept under `name`. `way` chooses the help. Aborting `signal` frees the keyboard. */
  constructor(board, { name, way, signal }) {
    const { look } = codeStyle(board);
    this.board = board;
    this.#drafts = new Drafts(name, board.length, signal, () => this.#draw());
    this.#entryRow = new EntryRow(this);
    this.grid = group(`board ${look}${board.boards > 1 ? " several" : ""}`, "Board");
    set(this.grid, { tabindex: 0, onclick: (event) => this.#click(event) });
    /** For the view to fill: `status` is always in sight, and `side` has the rest. */
    this.status = box("stack status");
    this.side = box("stack side");
    const screen = box("screen", this.status, this.grid, this.#tools);
    this.element = make(
      "div",
      { class: "layout", "--length": board.length, "--boards-across": acrossOf(board) },
      screen,
      this.side,
    );
    this.element.classList.toggle("equations", board.symbols.includes("="));
    this.element.append(this.#speech);
    new ResizeObserver(() => this.#scrollToRow()).observe(this.grid);
    listenToKeys(this, signal);
    if (!signal.aborted) setHelp(board, way);
  }

  /**
   * Shows `moves` in `rows` rows, or without that in as many as they need. `secret` is a code, null
   * for a hidden one, or left out. `grids` are the boards, as in grids.js, and `chosen` the index of one.
   * `onpick` is given the indices of a row that is clicked, and of its board.
   * While a row can be filled, `entry` has:
   * - `submit`, which gets {guess, feedback, row}, and `action`, the name of its button;
   * - `slot`, `row` and `label`, unless it is the next row;
   * - `asksFeedback`, a `suggestion` to show until something is typed, and a `guess` that is fixed;
   * - `isEager`, which says whether a row is submitted as soon as it is full.
   */
  show(state) {
    const { moves, entry, secret } = state;
    const isNew = this.#state && moves.length > this.#state.moves.length;
    const grids = state.grids?.length ? state.grids : [{ moves }];
    const said = grids.map((own) => own.moves[moves.length - 1]).filter(Boolean);
    const spoken = said.map((move) => speakMove(this.board, move)).join(". ");
    if (isNew) this.#say(`Row ${moves.length}. ${spoken}.`);
    this.#state = { ...state, grids };
    const draw = (own, on) => boardGrid(this.board, own, on, on === state.chosen);
    if (grids.length > 1) {
      // A board stays where it was scrolled to, until a row comes.
      const scrollers = () => [...this.#grids.querySelectorAll(".played")];
      const tops = isNew ? [] : scrollers().map(({ scrollTop }) => scrollTop);
      fill(this.#grids, grids.map(draw));
      for (const [on, scroller] of scrollers().entries()) scroller.scrollTop = tops[on] ?? 0;
    }
    this.#drafts.settle(moves);
    if (secret && !entry) this.#drafts.clear();
    this.#draw(isNew);
  }

  /** The index of the row that is being filled, or null. */
  get #row() {
    const { moves, rows = Number.POSITIVE_INFINITY, entry } = this.#state;
    if (!entry) return null;
    if (entry.slot) return this.#sent.length ? null : entry.row;
    const row = Math.max(moves.length, (this.#sent.at(-1)?.row ?? -1) + 1);
    return row < rows ? row : null;
  }

  get #slot() {
    return this.#state.entry.slot ?? this.#row;
  }

  get draft() {
    if (this.#row === null) return null;
    const [draft, { guess }] = [this.#drafts.get(this.#slot), this.#state.entry];
    return guess ? Object.assign(draft, { symbols: codeStyle(this.board).split(guess) }) : draft;
  }

  get turnsTiles() {
    return Boolean(this.#state.entry?.asksFeedback && this.#entryRow.marking.turn);
  }

  edit(change) {
    const { draft } = this;
    if (!draft) return;
    change(draft);
    if (draft.code === (this.#state.entry.guess ?? draft.code)) {
      this.#drafts.set(this.#slot, draft);
      dismiss();
    } else this.#refuse(SAME_GUESS);
    this.#draw();
    this.#entryRow.element.scrollIntoView({ block: "nearest" });
  }

  type(symbol) {
    const before = this.draft;
    if (!before || before.cursor >= this.board.length) return;
    this.edit((draft) => draft.put(symbol));
    this.#say(`Place ${before.cursor + 1}: ${speakSymbol(this.board, symbol)}`);
    if (!before.isFull && this.draft.isFull && this.#state.entry.isEager?.()) this.submit();
  }

  /** Forgets all that was typed. */
  clear() {
    this.#drafts.clear();
  }

  /** Fills the row with a code. */
  use(code, feedback = null) {
    const symbols = codeStyle(this.board).split(code);
    this.edit((draft) => Object.assign(draft, new Draft(this.board.length, { symbols, feedback })));
  }

  /** Changes the row's feedback. That takes up a suggestion which is only being shown. */
  mark(change) {
    const { suggestion } = this.#state.entry;
    if (this.draft?.isEmpty && suggestion) this.use(suggestion);
    this.edit((draft) => Object.assign(draft, { feedback: change(draft.feedback) }));
  }

  /** A tap on a place turns its tile, or else goes there. A second tap on a peg takes it out. */
  tap(place) {
    const { draft } = this;
    const isSuggested = draft.isEmpty && this.#state.entry.suggestion;
    if (this.turnsTiles && (draft.symbols[place] || isSuggested)) {
      this.#entryRow.marking.turn(place);
      this.#say(this.#entryRow.holes[place].ariaLabel);
    } else this.edit((own) => (own.cursor === place ? own.erase() : own.moveTo(place)));
  }

  submit() {
    const { draft } = this;
    if (!draft) return undefined;
    const { entry } = this.#state;
    // The next board has the same guess, so a second press would give it grey tiles unseen.
    const isEcho = performance.now() - this.#sentAt < DOUBLE_PRESS_MILLISECONDS;
    if (isEcho && entry.guess && !draft.feedback) return undefined;
    const feedback = entry.asksFeedback ? (draft.feedback ?? this.#entryRow.marking.blank) : null;
    if (!draft.isFull || feedback === undefined) return this.#refuse(this.#whatIsMissing(draft));
    dismiss();
    this.#sentAt = performance.now();
    this.#sent.push({ guess: draft.code, feedback, row: this.#row, slot: this.#slot, entry });
    this.#draw();
    if (this.#sent.length === 1) this.sending = this.#send();
    return this.sending;
  }

  /** A row that fails is in play again. What was typed behind it waits only if it was not refused. */
  async #send() {
    while (this.#sent.length) {
      const { entry, slot, ...move } = this.#sent[0];
      try {
        await entry.submit(move);
        this.#drafts.set(slot, null);
        this.#sent = this.#state.entry ? this.#sent.slice(1) : [];
      } catch (error) {
        const { problem, message, status } = error;
        const text = problem?.refusal ? refusalOf(this.board, move.guess, problem) : message;
        if (problem?.refusal) this.#drafts.dropAfter(slot);
        this.#sent = [];
        this.#refuse(text, { isAboutHost: status === 0 });
      }
      this.#draw();
    }
  }

  #whatIsMissing(draft) {
    const { look, unit } = codeStyle(this.board);
    const isSuggested = draft.isEmpty && this.#state.entry.suggestion;
    if (isSuggested && this.turnsTiles) return "Type your guess, or choose a suggestion.";
    if (isSuggested || draft.isFull) return "First give this guess its feedback.";
    if (look === "names") return `First choose ${oneOf(this.board)}.`;
    return look === "words" ? `Not enough ${unit}s.` : "Fill the whole row first.";
  }

  #refuse(text, options) {
    tell(text, options);
    this.#entryRow.shake();
  }

  #say(text) {
    this.#speech.textContent = text;
  }

  #click({ target, detail: clicks }) {
    const { grids, onpick } = this.#state;
    const { row, on = 0 } = target.closest("[data-row]")?.dataset ?? {};
    const column = target.closest("span[data-column]")?.dataset.column;
    if (clicks > 1 || !row) return;
    if (onpick && grids[on].moves[row]) onpick(Number(row), Number(on));
    else if (column) this.edit((draft) => draft.moveTo(Number(column)));
    focusView();
  }

  #describeRow(index) {
    const { board } = this;
    const { moves, grids, secret } = this.#state;
    const number = index + 1;
    const move = moves[index];
    if (move) {
      const isSuspect = grids[0].suspects?.includes(number);
      const label = `Row ${number}. ${speakMove(board, move)}${isSuspect ? ". May be wrong" : ""}`;
      const style = [isSuspect && "suspect", move.guess === secret && "winning"];
      return { number, label, move, style: style.filter(Boolean).join(" ") };
    }
    const guess = this.#sent.find(({ row }) => row === index)?.guess;
    if (!guess) return { number, style: "vacant" };
    const label = `Row ${number}. ${speakCode(board, guess)}: on its way`;
    return { number, label, move: { guess }, style: "pending" };
  }

  #describeSecret() {
    const { board } = this;
    const { secret } = this.#state;
    const label = `The hidden code${secret ? `: ${speakCode(board, secret)}` : ""}`;
    return { label, move: { guess: secret ?? "?".repeat(board.length) }, style: "secret" };
  }

  #draw(isLastMoveNew = false) {
    const { moves, grids, entry, secret, onpick } = this.#state;
    const active = this.#row;
    const count = this.#state.rows ?? Math.max(LEAST_ROWS, moves.length, active + 1);
    const before = this.#rows;
    this.#rows = new Map();
    // A row that has not changed keeps its element, so that its animation plays once.
    const element = (description, index) => {
      const key = JSON.stringify(description);
      const row = before.get(key) ?? set(boardRow(this.board, description), { "data-row": index });
      if (isLastMoveNew && index === moves.length - 1) row.classList.add("fresh");
      this.#rows.set(key, row);
      return row;
    };
    const rowAt = (index) =>
      index === active ? this.#entryRow.element : element(this.#describeRow(index), index);
    if (grids.length > 1) {
      // Played rows are on the boards. Below them are only any on their way, and the row in play.
      const below = [...this.#sent.map(({ row }) => row).filter((row) => !moves[row]), active];
      fill(this.grid, this.#grids, below.filter((row) => row !== null).map(rowAt));
    } else {
      const rows = Array.from({ length: count }, (_, index) => rowAt(index));
      const hasShield = secret !== undefined && codeStyle(this.board).look === "pegs";
      fill(this.grid, rows, hasShield && element(this.#describeSecret()));
    }
    if (active !== null) {
      const caption = entry.label
        ? { number: "" }
        : { number: active + 1, label: `Row ${active + 1}` };
      const seen = grids.flatMap((own) => (own.solved ? [] : own.moves));
      fill(this.#tools, this.#entryRow.draw(this.draft, { ...entry, ...caption }, seen, grids));
    } else if (!entry) fill(this.#tools);
    this.element.classList.toggle("closed", !entry);
    this.grid.classList.toggle("pickable", Boolean(onpick));
    set(this.element, { "--rows": count });
    this.#scrollToRow();
  }

  /** Keeps the row in play in sight, or else the last one that was played, or the chosen board's. */
  #scrollToRow() {
    const { moves, grids, chosen } = this.#state;
    const last = Math.max(0, moves.length - 1, this.#sent.at(-1)?.row ?? 0);
    if (grids.length === 1) return bringIntoView(this.grid.children[this.#row ?? last], this.grid);
    const own = this.#grids.children[chosen];
    bringIntoView(own?.querySelector(".changing"), own?.lastChild, 0);
    return bringIntoView(own, this.#grids);
  }
}

/** Scrolls only that box, and never the page. */
function bringIntoView(element, scroller, margin = 8) {
  if (!element) return;
  const [bounds, frame] = [element, scroller].map((each) => each.getBoundingClientRect());
  const [above, below] = [bounds.top - frame.top - margin, bounds.bottom - frame.bottom + margin];
  scroller.scrollTop += Math.max(below, Math.min(0, above));
}
