/** Help with a game that is played elsewhere. Its rows are kept by the browser alone. */

import { aside, consult } from "../common/consult.js";
import {
  bar,
  button,
  card,
  fill,
  focusView,
  keepHeight,
  make,
  note,
  primary,
} from "../common/dom.js";
import { isSame, recall, remember } from "../common/memory.js";
import { forward, go } from "../common/routes.js";
import { discard, entries, entryOf, newHelper, shelve, watchShelf } from "../common/shelf.js";
import { guesses, nounOf, titleOf } from "../common/wording.js";
import { rulesOf } from "../friends/hiding.js";
import { showReview } from "../game/review.js";
import { ApiError, api } from "../host/api.js";
import { turns } from "../host/signals.js";
import { codeStyle } from "../table/codes.js";
import { Table } from "../table/table.js";
import { outlook, rating, suggestions, verdict } from "./outlook.js";
import { pastAnswers, pastAnswersField, pastedGame } from "./pasting.js";
import { corrections, repairs, slips, suspectsOf } from "./repairs.js";
import { Sheet, upToWin } from "./sheet.js";

class Helper {
  /** The engine's answer for the whole rows, once it has come. */
  #answer = null;
  /** What that question is about, and the signal that ends with it. */
  #position;
  #signal;
  /** What the player turned aside to: {goOn}, {review}, or `on` a board {edit}, {reveal}, {truth}. */
  #task = {};
  #advice = aside();

  constructor(id, board, signal) {
    Object.assign(this, { id, board, rules: entryOf(id).rules, nextQuestion: turns(signal) });
    this.nextReview = turns(signal);
    this.table = new Table(board, { name: id, way: "helper", signal });
    this.table.element.classList.add("helper");
    this.table.status.classList.add("steady");
    this.pastAnswers = card(
      pastAnswersField(board, async () => (await this.#isSaved()) && this.#load()),
    );
    watchShelf(id, signal, () => {
      if (entryOf(id) && !isSame(this.#stored, this.sheet.stored)) this.#load();
    });
    const editing = recall(`editing ${id}`);
    this.#load();
    if (this.sheet.grids[editing?.on]?.[editing.edit]) this.#turnTo(editing);
  }

  /** An entry may have only `moves`, if it has one board or no rows. */
  get #stored() {
    const { moves, grids } = entryOf(this.id);
    return grids ?? Array(this.board.boards).fill(moves);
  }

  #load() {
    const { rules, board } = this;
    this.sheet = new Sheet(board, this.#stored);
    const { moves } = this.sheet;
    const position = { ...rules, moves, exclude: pastAnswers(board) };
    if (!isSame(position, this.#position)) {
      const top = codeStyle(board).look === "words" && board.boards === 1 ? 5 : 3;
      [this.#position, this.#answer, this.#signal] = [position, null, this.nextQuestion()];
      consult(
        this.#advice,
        "advice",
        { body: { ...position, top }, signal: this.#signal },
        (answer) => {
          this.#answer = { ...answer, boards: board.boards > 1 ? answer.boards : [answer] };
          shelve(this.id, { title: titleOf(board), solved: answer.solved });
          this.#draw();
          return suggestions(this.table, answer, !moves.length);
        },
      );
    }
    this.#turnTo({});
  }

  #change(grids) {
    const { moves } = new Sheet(this.board, grids);
    const solved = isSame(moves, this.sheet.moves) && entryOf(this.id)?.solved;
    shelve(this.id, { grids, moves, solved });
    this.#load();
  }

  #turnTo(task) {
    this.#task = task;
    remember(`editing ${this.id}`, task.edit === undefined ? undefined : task);
    this.#draw();
  }

  /** The engine would refuse such a row, and then say nothing of the others. */
  #requireLegal(code, refusal) {
    const banned = refusal === "not-a-guess" ? ["none"] : ["none", "guesses"];
    if (banned.includes(this.board.repeats) && new Set(code).size < code.length) {
      throw new ApiError(422, { detail: "a repeat", refusal });
    }
  }

  /** Saves any correction that is under way. One that cannot be saved holds up what comes next. */
  async #isSaved() {
    if (this.#task.edit !== undefined) await this.table.submit();
    return this.#task.edit === undefined;
  }

  #edit = async (edit, on) => {
    const move = (await this.#isSaved()) && this.sheet.grids[on][edit];
    if (!move) return;
    this.#turnTo({ edit, on });
    this.table.use(move.guess, move.feedback);
    focusView();
  };

  #undo() {
    const { guess, feedback } = this.sheet.grids[this.sheet.latest].at(-1);
    this.table.clear();
    this.#change(this.sheet.undone());
    this.table.use(guess, feedback);
    focusView();
  }

  paste = async () => {
    const { grids, mode } = (await pastedGame(this.rules)) ?? {};
    if (!grids) return;
    this.table.clear();
    const { moves } = new Sheet(this.board, grids);
    shelve(this.id, {
      grids,
      moves,
      rules: { ...this.rules, ...(mode && { mode }) },
      isPasted: true,
    });
    go(`helper/${this.id}`);
  };

  async #rate() {
    const { table, board } = this;
    if (!table.draft?.isFull) throw new Error("First enter the guess to rate.");
    const [body, signal] = [{ ...this.#position, top: 0, rate: [table.draft.code] }, this.#signal];
    const { ratings } = await api("advice", { body, signal, engine: true, quiet: false });
    fill(this.#advice, this.#advice.querySelector(".chips"), rating(board, ratings[0]));
    focusView();
  }

  #listAll(place, listed, on) {
    const question = { body: { ...this.#position, top: 0, listed }, signal: this.#signal };
    consult(place, "advice", question, (answer) => {
      const names = (answer.boards[on] ?? answer).chances.map(({ secret }) => secret);
      return make("p", {}, names.join(", "));
    });
  }

  /** Whether it is won, or was pasted with all its rows used. */
  get #isOver() {
    const isSpent = entryOf(this.id)?.isPasted && this.sheet.moves.length === this.board.rows;
    return Boolean(this.#answer?.solved || (this.#answer?.remaining && isSpent));
  }

  /** The review of a game that is over, and else a way to it. */
  #review() {
    const { id, board, sheet } = this;
    if (!this.#answer?.remaining || !sheet.moves.length || sheet.begun) return null;
    if (!this.#isOver && !this.#task.review) {
      return button(
        "How did I do?",
        async () => (await this.#isSaved()) && this.#turnTo({ review: true }),
      );
    }
    const grids = board.boards > 1 ? sheet.grids.map((moves) => ({ moves })) : [];
    const game = {
      id,
      board,
      grids,
      moves: sheet.moves,
      status: this.#answer.solved ? "won" : "lost",
    };
    const place = card();
    showReview(place, game, (row) => ["reviews", { ...this.#position, row }], this.nextReview());
    return place;
  }

  async #reveal(secret, on) {
    this.#requireLegal(secret, "not-a-secret");
    const { rules, sheet } = this;
    const guesses = sheet.grids[on].map(({ guess }) => guess);
    const { feedbacks } = await api("scores", { body: { ...rules, boards: 1, secret, guesses } });
    const rows = sheet.grids[on].map((move, row) => ({ ...move, feedback: feedbacks[row] }));
    if (sheet === this.sheet) this.#turnTo({ truth: upToWin(this.board, rows), on });
  }

  /** The first board that nothing fits, unless the player goes on all the same. Else -1. */
  get #stuck() {
    if (!this.#answer || this.#task.goOn || this.sheet.begun) return -1;
    return this.#answer.boards.findIndex(({ remaining }) => !remaining);
  }

  #entry() {
    const { moves, due, begun } = this.sheet;
    const { edit, reveal, truth, on } = this.#task;
    const saving = (change) => (move) => {
      this.#requireLegal(move.guess, "not-a-guess");
      this.#change(change(move));
    };
    if (edit !== undefined) {
      const submit = saving((move) => this.sheet.changed(on, edit, move));
      return { slot: "edit", row: edit, action: "Save row", asksFeedback: true, submit };
    }
    if (reveal) {
      const label = `The ${nounOf(this.board)}`;
      const submit = ({ guess }) => this.#reveal(guess, on);
      return { slot: "secret", row: moves.length, label, action: "Check", submit };
    }
    if (truth || due < 0 || this.#isOver || this.#stuck >= 0) return null;
    const action = this.board.boards > 1 ? `Add to board ${due + 1}` : "Add row";
    const submit = saving((move) => this.sheet.added(move));
    return { action, asksFeedback: true, suggestion: this.#answer?.guess, guess: begun, submit };
  }

  /** Returns the heading with its commands, and what stands under them. */
  #status() {
    const { board, sheet } = this;
    const { moves, due, begun } = sheet;
    const { edit, reveal, truth, on = due } = this.#task;
    const where = board.boards > 1 && on >= 0 ? `, board ${on + 1}` : "";
    const back = button(truth ? "Back" : "Cancel", () => this.#turnTo({}));
    if (edit !== undefined) {
      const remove = button("Remove", () => this.#change(sheet.removed(edit)));
      const save = primary("Save", () => this.table.submit());
      const shared = where && " A new guess, or Remove, goes for every board.";
      return [
        bar(`Row ${edit + 1}${where}`, remove, back, save),
        note("Change this row, and save it.", shared),
      ];
    }
    if (reveal) return bar(`Enter the revealed ${nounOf(board)}${where}`, back);
    if (truth) return bar(`Find the slip${where}`, back);
    const undo = sheet.latest >= 0 && button("Undo row", () => this.#undo());
    if (this.#isOver) {
      const title = this.#answer.solved ? `Solved in ${guesses(moves.length)}` : "Out of rows";
      const next = () => go(`helper/${newHelper(this.rules, { title: titleOf(board) })}`);
      return [
        bar(title, undo, primary("Next game", next)),
        note("The review shows how each guess compares with the best one."),
      ];
    }
    const title =
      this.#stuck < 0
        ? `Row ${moves.length + 1}${where}`
        : `No ${nounOf(board)} fits${board.boards > 1 ? ` board ${this.#stuck + 1}` : ""}`;
    const below = begun ? note("Give this board its feedback for the same guess.") : this.#advice;
    const rate = this.#answer?.guess && !begun && button("Rate", () => this.#rate());
    return [bar(title, rate, undo || button("Paste", this.paste)), below];
  }

  /** What is known of one board. */
  #findings(rows, on) {
    const { board, sheet } = this;
    const { truth, edit } = this.#task;
    if (edit !== undefined) return null; // They are about the row as it was.
    const own = this.#answer?.boards[on];
    const mend = (mended) =>
      this.#change(sheet.stored.with(on, sheet.stored[on].toSpliced(0, mended.length, ...mended)));
    if (truth) return on === this.#task.on && slips(board, rows, truth, mend);
    if (!own || own.solved) return null;
    // The answer knows nothing of a row that other boards still lack.
    const listAll = (place, count) => this.#listAll(place, count, on);
    if (own.remaining)
      return rows.length === sheet.moves.length && outlook(this.table, own, listAll);
    const mayGoOn = own.outside && sheet.due >= 0;
    const goOn = mayGoOn && button("Add a row anyway", () => this.#turnTo({ goOn: true }));
    return [repairs(board, rows, own, mend), goOn];
  }

  #draw() {
    const { table, board, sheet } = this;
    const { edit, truth, on: chosen = this.#stuck < 0 ? sheet.due : this.#stuck } = this.#task;
    const answer = this.#answer;
    const grids = sheet.grids.map((moves, on) => ({
      moves,
      solved: sheet.won[on],
      suspects: suspectsOf(moves, answer?.boards[on], on === chosen && truth),
      changing: on === chosen ? edit : undefined,
    }));
    table.show({ moves: sheet.moves, grids, chosen, entry: this.#entry(), onpick: this.#edit });
    // Or a scrolled page would jump with each row.
    keepHeight(table.side, !answer || sheet.begun || edit !== undefined);
    fill(table.status, this.#status());
    const cards = sheet.grids.map((rows, on) => {
      const findings = this.#findings(rows, on);
      return findings && card(board.boards > 1 && note(`Board ${on + 1}`), findings);
    });
    const reveal = async (on) => {
      if (!(await this.#isSaved())) return;
      this.#turnTo({ reveal: true, on });
      scrollTo(0, 0);
    };
    const review = this.#review();
    fill(
      table.side,
      (this.#isOver || this.#task.review) && review,
      answer?.guess && !this.#isOver && !sheet.begun && !truth && card(verdict(board, answer)),
      // While nothing fits some board, only such boards are shown.
      cards.filter((_, on) => truth || answer?.remaining || !answer?.boards[on].remaining),
      review?.matches("button") && review,
      sheet.latest >= 0 && card(corrections(board, sheet.grids, this.#edit, reveal)),
      this.pastAnswers,
      card(rulesOf(board)),
    );
  }
}

export async function helperView(id, signal) {
  const entry = entryOf(id);
  if (!entry) throw new ApiError(404, { detail: "no such board" });
  const helper = new Helper(id, await api("boards", { body: entry.rules, signal }), signal);
  if (entry.startsWithPaste) {
    shelve(id, { startsWithPaste: undefined });
    setTimeout(async () => {
      await helper.paste();
      if (signal.aborted || entryOf(id).moves.length) return;
      discard(id); // It was made only to be pasted into.
      forward("");
    });
  }
  return helper.table.element;
}

/** The address of version 1, which had one helper board. */
export function latestHelperView() {
  forward(`helper/${entries().find(({ kind }) => kind === "helper")?.id ?? newHelper({})}`);
}
