/** The row in play and its controls, as they are drawn. The table owns what they show. */

import { button, fill, key, make, set } from "../common/dom.js";
import { codeStyle, piece, speakSymbol } from "./codes.js";
import { codeControls } from "./controls.js";
import { feedbackStyle, MARKS } from "./feedback.js";
import { feedbackControls } from "./marking.js";
import { caption } from "./rows.js";

export class EntryRow {
  constructor(table) {
    this.board = table.board;
    this.code = codeControls(table);
    this.marking = feedbackControls(table);
    this.send = button("", () => void table.submit(), { class: "primary" }); // Rows may queue.
    this.holes = Array.from({ length: this.board.length }, (_, column) =>
      key({ tabindex: -1, "data-column": column }, () => table.tap(column)),
    );
    this.row = make("div", { class: "row active", role: "group" });
    this.row.addEventListener("animationend", () => this.row.classList.remove("shaken"));
    this.element = make("div", { class: "entry" }, this.code.beside, this.row);
  }

  shake() {
    this.row.classList.add("shaken");
  }

  /** Draws a draft, and returns the controls that belong under the board. */
  draw(draft, { number, label, action, asksFeedback, suggestion, slot: name }, moves, grids) {
    const { board, code, marking } = this;
    const isGhost = draft.isEmpty && Boolean(suggestion);
    const symbols = isGhost ? codeStyle(board).split(suggestion) : draft.symbols;
    const feedback = asksFeedback ? (draft.feedback ?? marking.blank) : null;
    const marks = feedbackStyle(board).marks(feedback);
    for (const [column, hole] of this.holes.entries()) {
      const mark = draft.symbols[column] && marks[column];
      const spoken = [speakSymbol(board, symbols[column]), MARKS[mark]].filter(Boolean).join(", ");
      set(hole, {
        class: column === draft.cursor ? "cell next" : "cell",
        "aria-label": `Place ${column + 1}: ${spoken}`,
      });
      fill(hole, piece(board, symbols[column], mark));
    }
    const isSentFromRow = code.beside && !asksFeedback;
    const slot =
      asksFeedback && marking.draw
        ? marking.draw(feedback, symbols.join(""))
        : feedbackStyle(board).draw(board, feedback, symbols.join(""));
    const end = slot && make("span", { class: "slot" }, slot, isSentFromRow && this.send);
    fill(this.send, action);
    this.row.classList.toggle("ghost", isGhost);
    this.row.classList.toggle("changing", name === "edit");
    fill(set(this.row, { "aria-label": label }), caption(number), this.holes, end);
    code.update?.(draft, moves, grids);
    marking.update?.(draft);
    const hasSend = !isSentFromRow && !code.hasEnter;
    return [code.below, asksFeedback && marking.below, hasSend && this.send];
  }
}
