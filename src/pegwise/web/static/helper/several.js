/** The helper for several boards. A guess gets its feedback board by board. */
import { consult, suggestion } from "../common/consult.js";
import {
  actions,
  button,
  card,
  fill,
  heading,
  keepHeight,
  make,
  note,
  primary,
} from "../common/dom.js";
import { decimal, plural } from "../common/numbers.js";
import { go } from "../common/routes.js";
import { entryOf, newHelper, shelve, watchShelf } from "../common/shelf.js";
import { guesses, nounOf, risk, titleOf } from "../common/wording.js";
import { turns } from "../host/signals.js";
import { Table } from "../table/table.js";
import { repairs, suspectsOf } from "./repairs.js";

const SUGGESTIONS = 3;

/** Its entry has the whole `moves`, and each board's own in `grids`.  */
export class SeveralHelper {
  #answer = null;
  #advice = make("div", { class: "aside", "aria-live": "polite" });

  constructor(id, board, signal) {
    Object.assign(this, { id, board, nextQuestion: turns(signal) });
    this.table = new Table(board, { name: id, way: "helper", signal });
    watchShelf(id, signal, () => {
      if (JSON.stringify(entryOf(id)?.grids) !== JSON.stringify(this.grids)) this.#load();
    });
    this.#load();
  }

  #load() {
    const { rules, moves, grids = Array(this.board.boards).fill([]) } = entryOf(this.id);
    Object.assign(this, { rules, moves, grids });
    const body = { ...rules, moves, top: SUGGESTIONS };
    this.#answer = null;
    this.#draw();
    consult(this.#advice, "advice", { body, signal: this.nextQuestion() }, (answer) => {
      this.#answer = answer;
      shelve(this.id, { title: titleOf(this.board), solved: answer.solved });
      this.#draw();
      const chips = answer.suggestions.map(({ guess }) => suggestion(this.table, guess));
      return make("div", { class: "chips" }, chips);
    });
  }

  /** Keeps the rows of each board, of which the first `count` are whole. */
  #change(grids, count) {
    const moves = Array.from({ length: count }, (_, row) => {
      const own = grids.map((rows) => rows[row]).filter(Boolean);
      return { guess: own[0].guess, feedback: own.map(({ feedback }) => feedback).join("/") };
    });
    shelve(this.id, { grids, moves, solved: false });
    this.table.clear();
    this.#load();
  }

  /** The indices of the open boards that still lack feedback for the row in play. */
  get #due() {
    const isDue = (own, index) => !own.solved && this.grids[index].length === this.moves.length;
    return (this.#answer?.boards ?? []).flatMap((own, index) => (isDue(own, index) ? [index] : []));
  }

  /** The guess of the row in play, once some board has had its feedback. */
  get #begun() {
    return this.grids.map((rows) => rows[this.moves.length]).find(Boolean)?.guess;
  }

  #add({ guess, feedback }) {
    if (this.#begun && guess !== this.#begun) {
      throw new Error("Each board gets the same guess. To change it, press Undo row.");
    }
    const [index, ...others] = this.#due;
    const grids = this.grids.with(index, [...this.grids[index], { guess, feedback }]);
    if (!others.length) return this.#change(grids, this.moves.length + 1);
    this.grids = grids;
    shelve(this.id, { grids });
    return this.#draw();
  }

  #undo() {
    const count = this.moves.length - (this.#begun ? 0 : 1);
    this.#change(
      this.grids.map((rows) => rows.slice(0, count)),
      count,
    );
  }

  #findings() {
    const { board, grids, moves } = this;
    const answer = this.#answer;
    if (!answer || answer.solved) return null;
    const [best] = answer.suggestions;
    const mean = best?.expected && ` Expect about ${decimal(best.expected, 1)} guesses in all.`;
    const lines = answer.boards.map((own, index) => {
      const left = plural(own.in_dictionary ?? own.remaining, nounOf(board));
      if (own.solved) return null;
      if (own.remaining) return note(`Board ${index + 1}: ${left} left`);
      const change = (rows) => this.#change(grids.with(index, rows), moves.length);
      const title = make("h3", {}, `Nothing fits board ${index + 1}`);
      return [title, repairs(board, grids[index], own, change)];
    });
    const label = `The first suggestion is the best guess${answer.proven ? "" : " found"}.`;
    return [best && note(label, mean, risk(answer)), lines];
  }

  #draw() {
    const { table, moves, board } = this;
    const answer = this.#answer;
    const [chosen] = answer?.remaining ? this.#due : [];
    const grids = this.grids.map((rows, index) => {
      const own = answer?.boards[index];
      return { moves: rows, solved: own?.solved, suspects: suspectsOf(rows, own) };
    });
    const entry = chosen !== undefined && {
      action: `Add to board ${chosen + 1}`,
      asksFeedback: true,
      suggestion: this.#begun ?? answer.guess,
      keepsGuess: this.#due.length > 1,
      submit: (move) => this.#add(move),
    };
    table.show({ moves, grids, chosen, entry });
    const undo = (moves.length > 0 || this.#begun) && button("Undo row", () => this.#undo());
    const again = () => go(`helper/${newHelper(this.rules, { title: titleOf(board) })}`);
    let title = entry ? `Row ${moves.length + 1}, board ${chosen + 1}` : `Row ${moves.length + 1}`;
    if (answer?.solved) title = `Solved in ${guesses(moves.length)}`;
    if (answer?.remaining === 0) title = "Nothing fits";
    const commands = actions(undo, answer?.solved && primary("Next game", again));
    fill(table.status, make("div", { class: "bar" }, heading(title), commands), this.#advice);
    keepHeight(table.side, !answer);
    fill(table.side, card(this.#findings()), card(make("h3", {}, titleOf(board))));
  }
}
