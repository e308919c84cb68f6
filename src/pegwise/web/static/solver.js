/** The computer breaks a code that the player holds, or helps with a game played elsewhere. */
import { api, memory } from "./api.js";
import { feedbackEntry } from "./controls.js";
import { button, codesLeft, fill, note, plural } from "./dom.js";
import { speakCode, speakFeedback } from "./pieces.js";
import { Table } from "./table.js";

const REPAIRS_SHOWN = 4;
const LEAST_ROWS = 6;

export async function solverView(_, signal) {
  let { rules, moves } = memory.get("solver") ?? { rules: {}, moves: [] };
  const first = await api("advice", { ...rules, moves });
  const { board } = first;
  const feedback = feedbackEntry(board);
  const submit = (guess) => change([...moves, { guess, feedback: feedback.read() }]);
  const table = new Table(board, {
    signal,
    action: "Give feedback",
    submit,
    extra: feedback.element,
  });
  table.ondraft = () => feedback.draw(table.draft);

  async function change(rows) {
    const answer = await api("advice", { ...rules, moves: rows });
    moves = rows;
    memory.set("solver", { rules, moves });
    show(answer);
  }

  function repairButton({ row, feedback: mended, reason }) {
    const move = { ...moves[row - 1], feedback: mended };
    const text = `Row ${row} was ${speakFeedback(board, move)} (${reason})`;
    return button(text, () => table.attempt(() => change(moves.with(row - 1, move))), "repair");
  }

  function explain(answer) {
    if (answer.solved) {
      return [`Solved in ${plural(moves.length, "guess", "guesses")}.`];
    }
    if (answer.repairs.length) {
      const repairs = answer.repairs.slice(0, REPAIRS_SHOWN);
      const text = note("Any one of these would mend it, likeliest first:");
      return [`No code fits. Check row ${repairs[0].row}.`, text, repairs.map(repairButton)];
    }
    if (answer.remaining === 0) {
      return ["No code fits.", note(`Rows ${answer.conflict.join(", ")} cannot all be right.`)];
    }
    if (!answer.guess) return ["No code was found in time. One may still exist."];
    return [
      `I guess ${speakCode(board, answer.guess)}.`,
      note(`${codesLeft(answer)}. This guess is ${answer.proven ? "proven best" : "my best"}.`),
      answer.widened && note("No listed answer fits, so any allowed word is being considered."),
      note(
        "Score it against your code. For a game played elsewhere, first change the row to yours.",
      ),
    ];
  }

  function show(answer) {
    const open = !answer.solved && answer.remaining !== 0;
    const suspects = answer.repairs.length ? [answer.repairs[0].row] : answer.conflict;
    const [heading, ...rest] = explain(answer);
    const undo = button("Undo row", () => table.attempt(() => change(moves.slice(0, -1))));
    feedback.reset();
    table.show({ rows: Math.max(LEAST_ROWS, moves.length + 1), moves, open, suspects });
    table.setDraft(answer.guess ?? "");
    table.draw();
    fill(table.heading, heading);
    fill(table.panel, rest, moves.length > 0 && undo);
  }

  show(first);
  return table.element;
}
