/** What the helper says when nothing fits. `change` is given the rows as they should be. */
import { button, line, make, note, primary } from "../common/dom.js";
import { listOf, nounOf, oneOf } from "../common/wording.js";
import { speakFeedback } from "../table/feedback.js";
import { drawn } from "../table/rows.js";

const FIXES_A_ROW = 3;

/** The numbers of all rows that may be wrong, or given the `truth`, of those that are. */
export function suspectsOf(moves, answer, truth) {
  const numbers = moves.map((_, index) => index + 1);
  if (truth) return numbers.filter((row) => moves[row - 1].feedback !== truth[row - 1]);
  if (!answer) return [];
  const blamed = [...answer.repairs.map(({ row }) => row), ...answer.conflict];
  return numbers.filter((row) => blamed.includes(row));
}

function fixesFor(board, moves, row, found, change) {
  const own = found.filter((repair) => repair.row === row);
  const fixes = own.slice(0, FIXES_A_ROW).map(({ feedback }) => {
    const move = { ...moves[row - 1], feedback };
    const attributes = {
      class: "chip",
      "aria-label": `Row ${row} got ${speakFeedback(board, move)}`,
    };
    const fix = () => change(moves.with(row - 1, move));
    return button(drawn(board, move.guess, feedback), fix, attributes);
  });
  const others = own.length > FIXES_A_ROW && note(`and ${own.length - FIXES_A_ROW} more`);
  return [
    make("h3", {}, `Row ${row} may have been`),
    make("div", { class: "chips" }, fixes, others),
  ];
}

function diagnosis(board, rows, { outside, repairs }) {
  const list = listOf(rows, repairs.length ? "disjunction" : "conjunction");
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
    make("p", { role: "status" }, diagnosis(board, rows, answer)),
    answer.repairs.length > 0 &&
      rows.map((row) => fixesFor(board, moves, row, answer.repairs, change)),
  ];
}

/** Compares the rows with their `truth`, the feedback that the revealed secret gives them. */
export function slips(board, moves, truth, change) {
  const rows = suspectsOf(moves, null, truth);
  if (!rows.length)
    return make("p", { role: "status" }, `Every row is right for that ${nounOf(board)}.`);
  const mended = moves.map((move, index) => ({ ...move, feedback: truth[index] }));
  return [
    rows.map((row) =>
      line(`Row ${row} should have been`, drawn(board, moves[row - 1].guess, truth[row - 1])),
    ),
    primary(rows.length === 1 ? "Correct it" : "Correct them", () => change(mended)),
  ];
}
