/** How a player has done in each game, from this browser's entries. */
import { box, figures, make, note } from "../common/dom.js";
import { decimal, plural } from "../common/numbers.js";
import { dayOf } from "./daily.js";

const isOver = ({ status }) => status === "won" || status === "lost";

/** The days in a row on which the daily puzzle was won. Today's need not be finished yet. */
export function streakOf(games) {
  const results = new Map(games.filter(isOver).map(({ day, status }) => [day, status]));
  const first = results.has(dayOf()) ? 0 : 1;
  let ago = first;
  while (results.get(dayOf(ago)) === "won") ago += 1;
  return ago - first;
}

function distribution(wins) {
  const lengths = wins.map(({ guesses }) => guesses);
  const shortest = Math.min(...lengths);
  const counts = Array(Math.max(...lengths) - shortest + 1).fill(0);
  for (const length of lengths) counts[length - shortest] += 1;
  const bars = counts.map((count, index) =>
    make(
      "li",
      { "aria-label": `${plural(count, "win")} in ${shortest + index}` },
      make("span", {}, shortest + index),
      make("span", { class: "share", "--share": count / Math.max(...counts) }),
      make("span", {}, count),
    ),
  );
  return [note("Wins, by their guesses"), make("ol", { class: "distribution" }, bars)];
}

/** The entries of the games that are over, by their title. */
export function finishedByTitle(all) {
  const over = all.filter(isOver);
  const titles = [...new Set(over.map(({ title }) => title))];
  return new Map(titles.map((title) => [title, over.filter((entry) => entry.title === title)]));
}

/** Of the finished games of one title. */
export function statistics(games) {
  const wins = games.filter(({ status }) => status === "won");
  const mean = wins.reduce((sum, { guesses }) => sum + guesses, 0) / wins.length;
  const hinted = wins.filter(({ hints }) => hints).length;
  const pairs = [
    [games.length, "finished"],
    [wins.length, "won"],
    wins.length > 0 && [decimal(mean, 1), "guesses a win"],
    games.some(({ day }) => day) && [streakOf(games), "daily streak"],
  ];
  return box(
    "stack",
    figures(...pairs.filter(Boolean)),
    wins.length > 0 && distribution(wins),
    hinted > 0 && note(`${plural(hinted, "win")} had hints.`),
  );
}
