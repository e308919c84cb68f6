/** What enters feedback, for each style in feedback.js. These are controls as in controls.js. */

import { box, fill, group, key, make, set } from "../common/dom.js";
import { columnMarks, counts, feedbackStyle, showColumn, speakFeedback } from "./feedback.js";

const NEXT_MARK = { b: "y", y: "g", g: "b" };

function counters(table) {
  const { length } = table.board;
  const { counted } = feedbackStyle(table.board);
  const choose = (kind, count) =>
    table.mark((feedback) => {
      const chosen = counts(feedback).map((other) => Math.min(other, length - count));
      const [black, white] = chosen.with(kind, count);
      return counted.length === 1 ? `${black}b` : `${black}b${white}w`;
    });
  const keys = counted.map((_, kind) =>
    Array.from({ length: length + 1 }, (_, count) => key({}, () => choose(kind, count), count)),
  );
  const groups = counted.map((label, kind) =>
    group("counter", label, make("span", {}, label), make("div", {}, keys[kind])),
  );
  return {
    below: groups,
    update({ feedback }) {
      for (const [kind, choices] of keys.entries()) {
        for (const [count, element] of choices.entries()) {
          const isChosen = feedback !== null && counts(feedback)[kind] === count;
          set(element, { "aria-pressed": String(isChosen) });
        }
      }
    },
  };
}

/** A tile is grey until it is tapped, so a row always has feedback: `blank`. */
function tiles(table) {
  const blank = "b".repeat(table.board.length);
  const turned = (marks, place) => [...marks].with(place, NEXT_MARK[marks[place]]).join("");
  return {
    blank,
    turn: (place) => table.mark((feedback) => turned(feedback ?? blank, place)),
  };
}

/** A tap turns a column's tile to the next mark that it can get. All green is the win. */
function columns(table) {
  const { board } = table;
  const green = "g".repeat(board.marks.length);
  const plain = (marks) => (marks === green ? "win" : marks);
  const blank = plain(board.marks.map((marks) => marks[0]).join(""));
  const turn = (column) =>
    table.mark((feedback) => {
      const [marks, own] = [columnMarks(board, feedback ?? blank), board.marks[column]];
      return plain(marks.with(column, own[own.indexOf(marks[column]) + 1] ?? own[0]).join(""));
    });
  const keys = board.marks.map((_, column) => key({}, () => turn(column)));
  const element = make("span", { class: "columns" });
  const deny = () => table.mark((feedback) => (feedback === green ? "win" : green));
  const twin = key({}, deny, "All green, but not the secret");
  return {
    blank,
    below: board.twins && box("marks", twin),
    draw(feedback, guess) {
      const show = (mark, column) => showColumn(keys[column], board, guess, column, mark);
      return fill(element, guess && columnMarks(board, feedback).map(show));
    },
    update: ({ feedback }) => set(twin, { "aria-pressed": String(feedback === green) }),
  };
}

function list(table) {
  const { board } = table;
  // Without `value`, an option would lose its text's repeated spaces.
  const options = board.feedbacks.map((feedback) =>
    make("option", { value: feedback }, speakFeedback(board, { feedback })),
  );
  // The value is read first, since taking up a suggestion draws the list again.
  const onchange = ({ target: { value } }) => table.mark(() => value || null);
  const select = make(
    "select",
    { onchange },
    make("option", { value: "" }, "Choose\u2026"),
    options,
  );
  return {
    below: make("label", { class: "stacked" }, "Feedback", select),
    update({ feedback }) {
      select.value = feedback ?? "";
    },
  };
}

export function feedbackControls(table) {
  const { name, counted } = feedbackStyle(table.board);
  if (counted) return counters(table);
  return ({ mask: tiles, columns }[name] ?? list)(table);
}
