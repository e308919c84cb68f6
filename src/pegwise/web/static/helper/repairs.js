/** What the helper says when nothing fits. `change` is given the rows as they should be. */
import { actions, box, button, folded, line, make, note, primary, status } from "../common/dom.js";
import { listOf, nounOf, oneOf } from "../common/wording.js";
import { speakFeedback } from "../table/feedback.js";
import { drawn } from "../table/rows.js";

const FIXES_A_ROW = 3;

/** The numbers of the rows that may be wrong, the likeliest first, or that differ from `truth`. */
export function suspectsOf(moves, answer, truth) {
  if (truth)
    return truth.flatMap(({ feedback }, row) => (feedback === moves[row].feedback ? [] : row + 1));
  return answer ? [...new Set([...answer.repairs.map(({ row }) => row), ...answer.conflict])] : [];
}

function fixesFor(board, moves, row, found, change) {
  const own = found.filter((repair) => repair.row === row);
  const fixes = own.map(({ feedback }) => {
    const move = { ...moves[row - 1], feedback };
    const label = `Row ${row} got ${speakFeedback(board, move)}`;
    const fix = () => change(moves.with(row - 1, move));
    return button(drawn(board, move.guess, feedback), fix, { class: "chip", "aria-label": label });
  });
  const others = fixes.splice(FIXES_A_ROW);
  return [
    make("h3", {}, `Row ${row} may have been`),
    box("chips", fixes),
    others.length > 0 && folded(`and ${others.length} more`, box("chips", others)),
  ];
}

function diagnosis(board, rows, { outside, repairs }) {
  const order = rows.length > 1 ? ", likeliest first" : "";
  const list = repairs.length ? listOf(rows, "disjunction") + order : listOf(rows);
  if (outside) {
    const slip = repairs.length ? ` Or there is a slip in row ${list}.` : "";
    return `The answer may be ${oneOf(board)} that is not in the list.${slip}`;
  }
  if (repairs.length) return `If there is one slip in the feedback, it is in row ${list}.`;
  const conflict = rows.length === 1 ? `Row ${list} cannot be` : `Rows ${list} cannot all be`;
  return `${conflict} right, and changing the feedback of one row is not enough.`;
}

export function repairs(board, moves, answer, change) {
  const rows = suspectsOf(moves, answer);
  return [
    status(diagnosis(board, rows, answer)),
    board.marks.length > 0 && note("Or the game compares a column by another rule than you chose."),
    answer.repairs.length > 0 &&
      rows.map((row) => fixesFor(board, moves, row, answer.repairs, change)),
  ];
}

/** Compares the rows with their `truth`: the same rows, as the revealed secret scores them. */
export function slips(board, moves, truth, change) {
  const rows = suspectsOf(moves, null, truth);
  if (!rows.length) return status(`Every row is right for that ${nounOf(board)}.`);
  const right = ({ guess, feedback }) => drawn(board, guess, feedback);
  return [
    rows.map((row) => line(`Row ${row} should have been`, right(truth[row - 1]))),
    primary(rows.length === 1 ? "Correct it" : "Correct them", () => change(truth)),
  ];
}

/** A way to each row of each board, and to the check against that board's secret. */
export function corrections(board, grids, edit, reveal) {
  const lists = grids.map((rows, on) => {
    const where = board.boards > 1 ? ` on board ${on + 1}` : "";
    const edits = rows.map((_, row) =>
      button(row + 1, () => edit(row, on), { "aria-label": `Change row ${row + 1}${where}` }),
    );
    const find = button("Find a slip", () => reveal(on), { "aria-label": `Find a slip${where}` });
    return rows.length > 0 && [where && note(`Board ${on + 1}`), actions(edits, find)];
  });
  const how = `If you know the ${nounOf(board)} by now, enter it to see which row is wrong.`;
  return [make("h3", {}, "Correct a row"), note(how), lists];
}
