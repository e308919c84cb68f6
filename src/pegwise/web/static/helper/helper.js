/** Help with a game that is played elsewhere. Its rows are kept by the browser alone. */

import { consult } from "../common/consult.js";
import {
  actions,
  button,
  card,
  fill,
  focusView,
  heading,
  keepHeight,
  make,
  note,
  primary,
} from "../common/dom.js";
import { forward, go } from "../common/routes.js";
import { entries, entryOf, newHelper, shelve, watchShelf } from "../common/shelf.js";
import { guesses, nounOf, titleOf } from "../common/wording.js";
import { rulesOf } from "../friends/hiding.js";
import { ApiError, api } from "../host/api.js";
import { turns } from "../host/signals.js";
import { codeStyle } from "../table/codes.js";
import { Table } from "../table/table.js";
import { outlook, suggestions } from "./outlook.js";
import { repairs, slips, suspectsOf } from "./repairs.js";
import { SeveralHelper } from "./several.js";

const SUGGESTIONS = { words: 5, pegs: 3, names: 3 };

class Helper {
  /** The engine's answer for the rows, once it has come. */
  #answer = null;
  /** What the player turned aside to do: {edit: index}, {reveal}, {truth: feedbacks} or {goOn}. */
  #task = {};
  #advice = make("div", { class: "aside", "aria-live": "polite" });

  constructor(id, board, signal) {
    Object.assign(this, { id, board, nextQuestion: turns(signal) });
    this.table = new Table(board, { name: id, way: "helper", signal });
    watchShelf(id, signal, () => {
      if (JSON.stringify(entryOf(id)?.moves) !== JSON.stringify(this.moves)) this.#load();
    });
    this.#load();
  }

  #load() {
    ({ rules: this.rules, moves: this.moves } = entryOf(this.id));
    const { rules, moves, board } = this;
    const body = { ...rules, moves, top: SUGGESTIONS[codeStyle(board).look] };
    this.#answer = null;
    this.#turnTo({});
    consult(this.#advice, "advice", { body, signal: this.nextQuestion() }, (answer) => {
      this.#answer = answer;
      shelve(this.id, { title: titleOf(board), solved: answer.solved });
      this.#draw();
      return suggestions(this.table, answer);
    });
  }

  #change(moves) {
    shelve(this.id, { moves, solved: false });
    this.#load();
  }

  #turnTo(task) {
    this.#task = task;
    this.#draw();
  }

  /** The engine would refuse such a row, and then say nothing of the others. */
  #requireLegal(code, refusal) {
    const banned = refusal === "not-a-guess" ? ["none"] : ["none", "guesses"];
    if (banned.includes(this.board.repeats) && new Set(code).size < code.length) {
      throw new ApiError(422, { detail: "a repeat", refusal });
    }
  }

  /** Turns to a row. A change to another that is under way is saved first, or else holds this up. */
  async #edit(index) {
    if (this.#task.edit !== undefined) await this.table.submit();
    if (this.#task.edit !== undefined) return;
    const { guess, feedback } = this.moves[index];
    this.#turnTo({ edit: index });
    this.table.use(guess, feedback);
    focusView();
  }

  #undo() {
    const { guess, feedback } = this.moves.at(-1);
    this.table.clear();
    this.#change(this.moves.slice(0, -1));
    this.table.use(guess, feedback);
    focusView();
  }

  async #reveal({ guess: secret }) {
    this.#requireLegal(secret, "not-a-secret");
    const { rules, moves } = this;
    const body = { ...rules, secret, guesses: moves.map(({ guess }) => guess) };
    const { feedbacks } = await api("scores", { body });
    if (moves === this.moves) this.#turnTo({ truth: feedbacks });
  }

  #entry() {
    const { moves } = this;
    const { edit, reveal, truth, goOn } = this.#task;
    const saving =
      (place) =>
      ({ guess, feedback }) => {
        this.#requireLegal(guess, "not-a-guess");
        this.#change(this.moves.toSpliced(place ?? this.moves.length, 1, { guess, feedback }));
      };
    if (edit !== undefined) {
      return {
        slot: "edit",
        row: edit,
        action: "Save row",
        asksFeedback: true,
        submit: saving(edit),
      };
    }
    if (reveal) {
      const label = `The ${nounOf(this.board)}`;
      const submit = (move) => this.#reveal(move);
      return { slot: "secret", row: moves.length, label, action: "Check", submit };
    }
    const { solved, remaining, guess: suggestion } = this.#answer ?? {};
    if (truth || solved || (remaining === 0 && !goOn)) return null;
    return { action: "Add row", asksFeedback: true, suggestion, submit: saving() };
  }

  /** Returns the heading, the commands beside it, and what stands under them. */
  #status() {
    const { moves, board } = this;
    const { edit, reveal, truth } = this.#task;
    const back = button(truth ? "Back" : "Cancel", () => this.#turnTo({}));
    if (edit !== undefined) {
      const remove = button("Remove", () => this.#change(moves.toSpliced(edit, 1)));
      const save = primary("Save", () => this.table.submit());
      return [`Row ${edit + 1}`, [remove, back, save]];
    }
    if (reveal) return [`Enter the revealed ${nounOf(board)}`, [back]];
    if (truth) return ["Find the slip", [back]];
    const undo = moves.length > 0 && button("Undo row", () => this.#undo());
    if (this.#answer?.solved) {
      const next = () => go(`helper/${newHelper(this.rules, { title: titleOf(board) })}`);
      return [`Solved in ${guesses(moves.length)}`, [undo, primary("Next game", next)]];
    }
    const title =
      this.#answer?.remaining === 0 ? `No ${nounOf(board)} fits` : `Row ${moves.length + 1}`;
    return [title, [undo], this.#advice];
  }

  #findings() {
    const { board, moves } = this;
    const answer = this.#answer;
    const change = (rows) => this.#change(rows);
    if (this.#task.truth) return slips(board, moves, this.#task.truth, change);
    if (!answer || answer.solved) return null;
    if (answer.remaining) return outlook(this.table, answer);
    const goOn = answer.outside && button("Add a row anyway", () => this.#turnTo({ goOn: true }));
    return [repairs(board, moves, answer, change), goOn];
  }

  #corrections() {
    const reveal = button("Find a slip", () => {
      this.#turnTo({ reveal: true });
      scrollTo(0, 0);
    });
    const edits = this.moves.map((_, index) =>
      button(index + 1, () => this.#edit(index), { "aria-label": `Change row ${index + 1}` }),
    );
    return card(
      make("h3", {}, "Correct a row"),
      actions(edits),
      note(`If you know the ${nounOf(this.board)} by now, enter it to see which row is wrong.`),
      reveal,
    );
  }

  #draw() {
    const { table, moves } = this;
    const suspects = suspectsOf(moves, this.#answer, this.#task.truth);
    table.show({ moves, suspects, entry: this.#entry(), onpick: (index) => this.#edit(index) });
    const [title, commands, below] = this.#status();
    // While a row is changed, the board stays where it was, so that the next tap finds the same row.
    const isEditing = this.#task.edit !== undefined;
    keepHeight(table.status, isEditing);
    keepHeight(table.side, !this.#answer); // Or a page that is scrolled would jump with each row.
    const how = isEditing && note("Change this row, and save it.");
    fill(
      table.status,
      make("div", { class: "bar" }, heading(title), actions(commands)),
      below,
      how,
    );
    const corrections = moves.length > 0 && this.#corrections();
    fill(table.side, card(this.#findings()), corrections, card(rulesOf(this.board)));
  }
}

export async function helperView(id, signal) {
  const entry = entryOf(id);
  if (!entry) throw new ApiError(404, { detail: "no such board" });
  const board = await api("boards", { body: entry.rules, signal });
  return new (board.boards > 1 ? SeveralHelper : Helper)(id, board, signal).table.element;
}

/** The address of version 1, which had one helper board. */
export function latestHelperView() {
  forward(`helper/${entries().find(({ kind }) => kind === "helper")?.id ?? newHelper({})}`);
}
