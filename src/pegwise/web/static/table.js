/** The board with its controls, which every view plays on. */
import { codeEntry } from "./controls.js";
import { setHelp } from "./dialogs.js";
import { button, card, fill, make } from "./dom.js";
import { codeStyle, fixedRow, frame, nameOf, piece, speakCode, speakMove } from "./pieces.js";

export class Table {
  /**
   * `submit` receives a full row's code. `extra` goes above the button, and `eager` says whether a
   * row is submitted as soon as it is full. Aborting `signal` ends the use of the keyboard.
   */
  constructor(board, { signal, action, submit, extra = null, eager = () => false }) {
    Object.assign(this, { board, action, extra, eager, send: submit });
    this.style = codeStyle(board);
    this.entry = codeEntry(board);
    this.current = board.symbols[0];
    this.state = { rows: 1, moves: [], open: false };
    this.setDraft("");
    this.grid = make("div", {
      class: `board ${this.style.name}`,
      role: "group",
      "aria-label": "Board",
      tabindex: 0,
      "--length": board.length,
      onclick: (event) => this.click(event),
    });
    this.controls = card();
    this.speech = make("p", { class: "unseen", "aria-live": "polite" });
    this.error = make("p", { class: "error", role: "alert" });
    this.heading = make("h2");
    this.panel = make("div", { class: "stack" });
    this.below = make("div", { class: "stack" });
    const status = card(make("div", { role: "status" }, this.heading), this.panel);
    const side = make("div", { class: "side" }, this.controls, this.error, status, this.below);
    this.element = make("div", { class: "layout" }, this.grid, side, this.speech);
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    if (!signal.aborted) setHelp(board);
  }

  /** `secret` is a code to show, null for one that is hidden, and undefined for no such row. */
  show(state) {
    const { moves } = state;
    this.fresh = this.shown && moves.length > this.state.moves.length;
    if (moves.length !== this.state.moves.length) this.setDraft("");
    if (this.fresh) this.say(`Row ${moves.length}. ${speakMove(this.board, moves.at(-1))}.`);
    this.state = state;
    this.shown = true;
    this.draw();
    this.fresh = false;
    requestAnimationFrame(() => this.scrollToRow());
  }

  setDraft(code) {
    const symbols = this.style.split(code);
    this.draft = Array.from({ length: this.board.length }, (_, column) => symbols[column]);
    this.cursor = 0;
    this.ondraft?.();
  }

  say(text) {
    this.speech.textContent = text;
  }

  /** Runs an action, unless another is under way, and shows its error if it fails. */
  async attempt(action) {
    if (this.busy) return;
    this.busy = true;
    this.error.textContent = "";
    try {
      await action();
    } catch (error) {
      this.error.textContent = error.message;
    } finally {
      this.busy = false;
    }
  }

  submit() {
    return this.attempt(() => {
      if (!this.draft.every(Boolean)) throw new Error("Fill the whole row first.");
      return this.send(this.draft.join(""));
    });
  }

  place(column, symbol) {
    if (this.busy || column >= this.board.length) return;
    this.draft[column] = symbol;
    this.say(`Place ${column + 1}: ${nameOf(this.board, symbol)}`);
    this.cursor = symbol ? column + 1 : column;
    this.ondraft?.();
    this.draw();
    if (this.draft.every(Boolean) && this.eager()) this.submit();
  }

  erase() {
    this.place(this.draft[this.cursor] ? this.cursor : Math.max(0, this.cursor - 1), undefined);
  }

  move(column) {
    this.cursor = Math.max(0, Math.min(this.board.length - 1, column));
    this.draw();
    this.grid.querySelector(".next").focus();
  }

  click(event) {
    const column = event.target.closest("[data-column]")?.dataset.column;
    if (!this.state.open || column === undefined) return;
    this.entry.click(this, Number(column));
  }

  press(event) {
    const { key, target } = event;
    const elsewhere = target.closest("dialog, select, input:not([type=checkbox])");
    if (!this.state.open || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const symbol = this.board.symbols.find((s) => s.toLowerCase() === key.toLowerCase());
    // Enter scores the row, except on a button that has a job of its own.
    const ownJob = target.closest("button") && !target.closest(".board, .palette, .keyboard");
    if (symbol) this.place(this.cursor, symbol);
    else if (key === "Backspace") this.erase();
    else if (key === "ArrowLeft") this.move(this.cursor - 1);
    else if (key === "ArrowRight") this.move(this.cursor + 1);
    else if (key === "Enter" && !ownJob && (this.draft.every(Boolean) || !target.closest("button")))
      this.submit();
    else return;
    event.preventDefault();
    // After typing, Enter must score, and not press again whichever button was clicked last.
    if (symbol && ownJob) this.grid.focus({ preventScroll: true });
  }

  draw() {
    this.drawRows();
    const send = button(this.action, () => this.submit(), "primary");
    fill(this.controls, this.state.open && this.entry.tools(this, send));
  }

  drawRows() {
    const { board } = this;
    const { rows, open, secret } = this.state;
    const lines = Array.from({ length: rows }, (_, index) => this.row(index));
    if (secret !== undefined && this.style.hasSecretRow) {
      const label = `The secret: ${secret ? speakCode(board, secret) : "hidden"}`;
      const symbols = this.style.split(secret ?? "?".repeat(board.length));
      lines.push(fixedRow(board, { label, symbols, style: "secret" }));
    }
    const { scrollTop } = this.grid;
    this.grid.style.setProperty("--rows", rows);
    this.grid.classList.toggle("playing", open);
    fill(this.grid, lines);
    this.grid.scrollTop = scrollTop;
  }

  row(index) {
    const { board } = this;
    const { moves, open, suspects = [] } = this.state;
    const caption = index + 1;
    const move = moves[index];
    if (move) {
      const fresh = this.fresh && caption === moves.length;
      return fixedRow(board, {
        caption,
        label: `Row ${caption}. ${speakMove(board, move)}`,
        symbols: this.style.split(move.guess),
        feedback: move.feedback,
        style: `${fresh ? "fresh" : ""} ${suspects.includes(caption) ? "suspect" : ""}`,
      });
    }
    if (!open || index > moves.length) {
      return fixedRow(board, { caption, symbols: [], feedback: null });
    }
    const holes = this.draft.map((symbol, column) =>
      make(
        "button",
        {
          type: "button",
          class: column === this.cursor ? "cell next" : "cell",
          "aria-label": `Place ${column + 1}: ${nameOf(board, symbol)}`,
          "data-column": column,
          "data-focus": `hole-${column}`,
        },
        piece(board, symbol),
      ),
    );
    const attributes = { class: "row active", role: "group", "aria-label": `Row ${caption}` };
    return frame(board, attributes, caption, holes, null);
  }

  /** Keeps the row in play in sight or, once the game is over, the secret. */
  scrollToRow() {
    const { moves, open, secret } = this.state;
    const rows = this.grid.children;
    const lost = secret && moves.at(-1)?.guess !== secret && moves.length >= this.state.rows;
    const row = lost ? rows[rows.length - 1] : rows[Math.max(0, moves.length - (open ? 0 : 1))];
    if (!row) return;
    const [box, frameBox] = [row, this.grid].map((element) => element.getBoundingClientRect());
    this.grid.scrollTop +=
      Math.min(0, box.top - frameBox.top - 10) + Math.max(0, box.bottom - frameBox.bottom + 10);
  }
}
