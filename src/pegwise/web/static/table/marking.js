/** What enters feedback, for each style in feedback.js. These are controls as in controls.js. */

import { box, group, key, make, set } from "../common/dom.js";
import { chooser } from "./controls.js";
import { COMPARED, columnMarks, counts, feedbackStyle, speakFeedback } from "./feedback.js";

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

/** A list for each column of an item, and a key for the win. */
function columns(table) {
  const { board } = table;
  const blank = "b".repeat(board.headings.length);
  const lists = board.headings.map((heading, column) =>
    chooser(heading, Object.entries(COMPARED), (mark) =>
      table.mark((feedback) =>
        columnMarks(board, feedback ?? blank)
          .with(column, mark ?? "b")
          .join(""),
      ),
    ),
  );
  const fields = lists.map(({ below }) => below);
  const win = key({}, () => table.mark(() => "win"), "It was the secret");
  return {
    blank,
    below: box("marks", fields, win),
    update({ feedback }) {
      const marks = columnMarks(board, feedback ?? blank);
      for (const [column, { show }] of lists.entries()) show(marks[column]);
      set(win, { "aria-pressed": String(feedback === "win") });
    },
  };
}

function list(table) {
  const { board } = table;
  const options = board.feedbacks.map((feedback) => [feedback, speakFeedback(board, { feedback })]);
  const { below, show } = chooser("Feedback", options, (chosen) => table.mark(() => chosen));
  return { below, update: ({ feedback }) => show(feedback ?? "") };
}

export function feedbackControls(table) {
  const { name, counted } = feedbackStyle(table.board);
  if (counted) return counters(table);
  return ({ mask: tiles, columns }[name] ?? list)(table);
}
