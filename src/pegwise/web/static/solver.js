/** The computer breaks a code that the player holds, or helps with a game played elsewhere. */
import { api, memory } from "./api.js";
import { feedbackEntry } from "./controls.js";
import { button, codesLeft, fill, note, percent, plural, risk } from "./dom.js";
import { speakCode, speakFeedback } from "./pieces.js";
import { Table } from "./table.js";

const REPAIRS_SHOWN = 4;
const LEAST_ROWS = 6;

function left(answer) {
  if (!answer.in_dictionary) return codesLeft(answer);
  const likeliest = answer.chances
    .slice(0, 3)
    .map((each) => `${each.secret} ${percent(each.chance)}`);
  return `${plural(answer.in_dictionary, "word")} of my dictionary left: ${likeliest.join(", ")}`;
}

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
    if (answer.outside) {
      const repairs = answer.repairs.slice(0, REPAIRS_SHOWN);
      const text = repairs.length > 0 && note("If you did make a slip, it may be one of these:");
      return [
        "No word that I know fits. The answer may be outside my list.",
        text,
        repairs.map(repairButton),
      ];
    }
    if (answer.repairs.length) {
      const repairs = answer.repairs.slice(0, REPAIRS_SHOWN);
      const text = note("Any one of these would mend it, likeliest first:");
      return [`No code fits. Check row ${repairs[0].row}.`, text, repairs.map(repairButton)];
    }
    if (answer.remaining === 0) {
      return ["No code fits.", note(`Rows ${answer.conflict.join(", ")} cannot all be right.`)];
    }
    return [
      `I guess ${speakCode(board, answer.guess)}.`,
      note(
        `${left(answer)}. This guess is ${answer.proven ? "proven best" : "my best"}.${risk(answer)}`,
      ),
      answer.widened &&
        !answer.in_dictionary &&
        note("No listed answer fits, so any allowed word is being considered."),
      note(
        "Score it against your code. For a game played elsewhere, first change the row to yours.",
      ),
    ];
  }

  function show(answer) {
    const open = !answer.solved && answer.remaining !== 0;
    const accused = answer.repairs.length ? [answer.repairs[0].row] : answer.conflict;
    const suspects = answer.outside ? [] : accused;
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
