/** A finished game, with each row marked in words. */
import { consult } from "../common/consult.js";
import { box, fill, folded, heading, line, make, note } from "../common/dom.js";
import { digestOf, recall, remember } from "../common/memory.js";
import { amount, decimal } from "../common/numbers.js";
import { capital, guesses, listOf, nounOf } from "../common/wording.js";
import { isWin } from "../table/feedback.js";
import { drawn } from "../table/rows.js";

// A move gets the first mark whose limits it keeps: on the guesses that it costs on average, and
// on the share that it gives away of the chance to win in time.
const MARKS = [
  { name: "best", regret: 1e-9, chance: 1e-9 },
  { name: "good", regret: 0.15, chance: 0.05 },
  { name: "inaccurate", regret: 0.5, chance: 0.25 },
  { name: "blunder", regret: Number.POSITIVE_INFINITY, chance: Number.POSITIVE_INFINITY },
];
const LUCKY = " Another guess does better on average, but not this time.";
const [SLIGHT_LUCK, NOTABLE_LUCK] = [0.25, 0.5];
const LEFT_AT_ONCE = 4;

const shareLost = (move) => move.chance_lost / (move.chance || 1);
const rankOf = (move) =>
  MARKS.findIndex(({ regret, chance }) => move.regret < regret && shareLost(move) < chance);

/** The feedback of each board that was open. That of a board alone may hold a slash. */
const split = (board, feedback) => (board.boards > 1 ? feedback.split("/") : [feedback]);

/** A guess that won a board is never marked down. If it was a long shot, it was lucky. */
const isLucky = ({ board }, move) =>
  rankOf(move) > 0 && split(board, move.feedback).some((own) => isWin(board, own));

/** In a lost game it is the move that gave away the most chance, and else the worst marked. */
function costliest(game, moves) {
  const byChance = (a, b) => (game.status === "won" ? 0 : b.chance_lost - a.chance_lost);
  const marked = moves.slice(game.given).filter((move) => rankOf(move) > 1 && !isLucky(game, move));
  return marked.toSorted(
    (a, b) => byChance(a, b) || rankOf(b) - rankOf(a) || b.regret - a.regret,
  )[0];
}

/** The name of a row that was not the player's own work. */
function helpOn({ hints = [], given = 0 }, index) {
  return index < given ? "given" : hints.includes(index + 1) && "hinted";
}

function summary(game, moves) {
  const noun = nounOf(game.board);
  const { after, counts_exact: exact } = moves.at(-1);
  const outcome =
    game.status === "won"
      ? `You found the ${noun}${game.board.boards > 1 ? "s" : ""} in ${guesses(moves.length)}`
      : `After ${guesses(moves.length)}, ${amount(after, exact, noun)} ${after === 1 ? "was" : "were"} still possible`;
  const worst = costliest(game, moves);
  const row = moves.indexOf(worst) + 1;
  let skill = moves.every((move) => move.exact)
    ? "every guess was the best"
    : "no better guess was found";
  if (moves.slice(game.given).some(rankOf)) skill = "no guess held you back";
  const hinted = moves.filter((_, index) => helpOn(game, index) === "hinted").length;
  if (hinted) skill = `${hinted} of them had a hint`;
  if (hinted && hinted === moves.slice(game.given).length) skill = "every guess had a hint";
  if (worst)
    skill = rankOf(worst) > 2 ? `row ${row} cost you most` : `row ${row} was your weakest guess`;
  const luck = moves.reduce((sum, move) => sum + move.luck, 0);
  const fate = luck > 0 ? ", and luck was with you" : ", and luck was against you";
  return `${outcome}: ${skill}${Math.abs(luck) < NOTABLE_LUCK ? "" : fate}.`;
}

/** Draws a guess with what it got at a row. Also names what it `found`, and if that was all. */
function played({ board, grids }, row, guess, feedback) {
  const each = split(board, feedback);
  const isLast = each.every((own) => isWin(board, own));
  if (!grids.length) return { code: drawn(board, guess, feedback), found: isLast && "it", isLast };
  const open = grids.flatMap(({ moves }, on) => (moves[row] ? on + 1 : []));
  const won = open.filter((_, index) => isWin(board, each[index]));
  const found = won.length > 0 && `board${won.length > 1 ? "s" : ""} ${listOf(won)}`;
  const replies = open.map((on, index) => line(on, drawn(board, guess, each[index])));
  return { code: drawn(board, guess), replies: box("line replies", replies), found, isLast };
}

function betterGuess({ board }, move) {
  return box("stack inset", line("Better:", drawn(board, move.best)), note(move.why));
}

/** The codes that a row left: a few at once, and else behind their count. */
function whatIsLeft({ board }, move) {
  const count = `${capital(amount(move.after, move.counts_exact, nounOf(board)))} left`;
  const chip = (code) => make("span", { class: "chip" }, drawn(board, code));
  const shown = move.left.flat().length;
  const lists = [
    move.left.map((own) => box("chips", own.map(chip))),
    move.after > shown && note("and others"),
  ];
  return shown <= LEFT_AT_ONCE ? [note(count), lists] : folded(count, lists);
}

function fortune({ luck }) {
  if (Math.abs(luck) < SLIGHT_LUCK) return null;
  return luck > 0 ? "The feedback was lucky." : "The feedback was unlucky.";
}

function lesson(game, move, index, start) {
  const { code, replies, found, isLast } = played(game, index, move.guess, move.feedback);
  const rank = rankOf(move);
  const help = helpOn(game, index);
  const name = help || (isLucky(game, move) ? "lucky" : MARKS[rank].name);
  const mark = capital(name) + (help || rank || move.exact ? "" : " found");
  const fault = move.repeated
    ? " You had played it before."
    : !move.consistent && move.best_fits && " It did not fit the rows before it.";
  // Each guess divides what is left, so the bar's length goes by the logarithm.
  const share = Math.min(1, Math.log(move.after) / (Math.log(start) || 1));
  return make(
    "li",
    { class: "stack" },
    box("line", note(index + 1), code, make("strong", { class: `mark ${name}` }, mark)),
    replies,
    !isLast && make("div", { class: "share", "--share": share }),
    !isLast && whatIsLeft(game, move),
    note(
      found && `Found ${found}.`,
      found ? rank > 0 && LUCKY : [fortune(move), rank > 1 && fault],
    ),
    rank > 0 && !found && betterGuess(game, move),
  );
}

function bestGame({ board }, rows) {
  const draw = ({ guess, feedback }) => drawn(board, guess, board.boards > 1 ? null : feedback);
  return [
    make("h3", {}, `pegwise would have taken ${guesses(rows.length)}`),
    make(
      "ol",
      { class: "stack best-game" },
      rows.map((row) => make("li", {}, draw(row))),
    ),
  ];
}

function numbers(moves) {
  const names = ["Row", "Guesses lost", "Saved by luck", "Leaves on average", "The best leaves"];
  const row = (move, index) => {
    const about = (text, exact) => (exact ? text : `~${text}`);
    const sizes = [move.expected, move.best_expected].map((size) =>
      about(size.toLocaleString("en", { notation: "compact" }), move.counts_exact),
    );
    const costs = [move.regret, move.luck].map((value) => about(decimal(value, 2), move.exact));
    const cells = [index + 1, ...costs, ...sizes].map((text) => make("td", {}, text));
    return make("tr", {}, cells);
  };
  const head = names.map((name) => make("th", { scope: "col" }, name));
  return folded(
    "Show the numbers",
    make("table", {}, make("thead", {}, make("tr", {}, head)), make("tbody", {}, moves.map(row))),
    note(
      "Guesses lost, or regret, is how many more a guess needs on average than the best one. ",
      "Saved by luck is how many guesses its feedback saved you, against the average feedback.",
      moves.some((move) => !move.exact) && " ~ marks an estimate.",
    ),
  );
}

function review(game, { moves, best_game: best }) {
  const lessons = moves.map((move, index) => lesson(game, move, index, moves[0].before));
  const where = game.board.boards > 1 ? ", on all open boards together" : "";
  const isWhole = moves.length === game.moves.length;
  return [
    heading("Review"),
    isWhole && make("p", {}, summary(game, moves)),
    make("ol", { class: "lessons" }, lessons),
    moves.length > 0 && note(`Each bar shows how many ${nounOf(game.board)}s were left${where}.`),
    best.length > 0 && bestGame(game, best),
    isWhole && numbers(moves),
  ];
}

/**
 * Fills `place` row by row as the engine grades them. `question` gives the path and any body that
 * ask for a row. What was graded is kept, for as long as the question stays the same. At the end,
 * `done` is given the regret of the rows that were not given, as text.
 */
export function showReview(place, game, question, signal, done = () => {}) {
  const [key, about] = [`review ${game.id}`, digestOf(question(1))];
  const graded = recall(key)?.about === about ? recall(key) : { moves: [], best_game: [] };
  const row = graded.moves.length + 1;
  const next = row <= game.moves.length && box("stack");
  fill(place, review(game, graded), next);
  if (!next) {
    const own = graded.moves.slice(game.given);
    const regret = own.reduce((sum, move) => sum + move.regret, 0);
    done((own.every(({ exact }) => exact) ? "" : "~") + decimal(regret, 2));
    return;
  }
  const [[path, body], waiting] = [
    question(row),
    `Grading row ${row} of ${game.moves.length}\u2026`,
  ];
  consult(next, path, { body, signal, waiting }, (reply) => {
    remember(key, { ...reply, about, moves: [...graded.moves, ...reply.moves] });
    showReview(place, game, question, signal, done);
  });
}
