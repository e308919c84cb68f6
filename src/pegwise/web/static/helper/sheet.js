/** The helper's rows: a list for each board. A change returns the lists as they should become. */
import { isWin } from "../table/feedback.js";

/** One of several boards ends with its win. On a board alone, a later row shows a false win. */
export function upToWin(board, rows) {
  const win = board.boards > 1 ? rows.findIndex(({ feedback }) => isWin(board, feedback)) : -1;
  return win < 0 ? rows : rows.slice(0, win + 1);
}

/** When a board's last row was entered. Rows that were stored with no `turn` go by their number. */
const turnOf = (rows) => rows.at(-1)?.turn ?? rows.length;

export class Sheet {
  /** Rows after a win stay in `stored` until a row is added, in case that correction is undone. */
  constructor(board, stored) {
    this.stored = stored;
    this.grids = stored.map((rows) => upToWin(board, rows));
    this.won = this.grids.map((rows) => rows.length > 0 && isWin(board, rows.at(-1).feedback));
    const lengths = this.grids.map((rows) => rows.length);
    const row = Math.min(Math.max(...lengths), ...lengths.filter((_, on) => !this.won[on]));
    /** The rows that every open board has, as the engine takes them. */
    this.moves = Array.from({ length: row }, (_, index) => {
      const own = this.grids.map((rows) => rows[index]).filter(Boolean);
      return { guess: own[0].guess, feedback: own.map(({ feedback }) => feedback).join("/") };
    });
    /** The board that gets the next feedback, or -1. One that was reopened catches up first. */
    this.due = lengths.findIndex((length, on) => length === row && !this.won[on]);
    /** The guess of the next row, if another board has it already. */
    this.begun = this.grids.find((rows) => rows[row])?.[row].guess;
  }

  /** The board whose feedback was entered last, or -1. */
  get latest() {
    const last = Math.max(1, ...this.grids.map(turnOf));
    return this.grids.map(turnOf).lastIndexOf(last);
  }

  added({ guess, feedback }) {
    const turn = 1 + Math.max(...this.grids.map(turnOf));
    return this.grids.with(this.due, [...this.grids[this.due], { guess, feedback, turn }]);
  }

  undone() {
    return this.grids.with(this.latest, this.grids[this.latest].slice(0, -1));
  }

  /** The guess changes on every board, and the feedback only `on` one. */
  changed(on, row, { guess, feedback }) {
    return this.stored.map((rows, index) =>
      rows[row] ? rows.with(row, { ...rows[row], guess, ...(index === on && { feedback }) }) : rows,
    );
  }

  removed(row) {
    return this.stored.map((rows) => rows.toSpliced(row, 1));
  }
}
