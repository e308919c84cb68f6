/** A finished game's chart and grades. */
import { make, note, roughly } from "./dom.js";

function chart(moves) {
  const counts = [moves[0].before, ...moves.map((move) => move.after)].map((count) => count ?? 1);
  const tallest = Math.log(counts[0]) || 1;
  const label = `Codes left at the start and after each row: ${counts.map(roughly).join(", ")}`;
  const bars = counts.map((count, row) =>
    make(
      "div",
      {},
      count < 10_000 ? String(count) : roughly(count),
      make("div", { class: "bar", "--share": Math.min(1, Math.log(count) / tallest) }),
      row ? String(row) : "start",
    ),
  );
  return make("div", { class: "chart", role: "img", "aria-label": label }, bars);
}

function figure(value, exact, signed) {
  const text = value.toLocaleString("en", {
    minimumFractionDigits: 2,
    maximumFractionDigits: 2,
    signDisplay: signed ? "exceptZero" : "auto",
  });
  const good = signed ? value > 0 : value < 0;
  const style = Math.abs(value) < 0.1 ? null : good ? "better" : "worse";
  return make("td", { class: style }, exact ? text : `~${text}`);
}

export function review(moves) {
  const names = ["Row", "Guess", "Best", "Regret", "Luck"];
  const head = make(
    "tr",
    {},
    names.map((name) => make("th", { scope: "col" }, name)),
  );
  const rows = moves.map((move, index) =>
    make(
      "tr",
      {},
      [index + 1, move.guess, move.best === move.guess ? "yours" : move.best].map((text) =>
        make("td", {}, text),
      ),
      figure(move.regret, move.exact, false),
      figure(move.luck, move.exact, true),
    ),
  );
  return [
    make("h2", {}, "Review"),
    note("Codes left after each row, on a log scale"),
    chart(moves),
    make("table", {}, make("thead", {}, head), make("tbody", {}, rows)),
    note(
      "Regret is the guesses that a move cost on average, against the best one. ",
      "Luck is the guesses that its feedback saved.",
      moves.some((move) => !move.exact) && " ~ marks an estimate.",
    ),
  ];
}
