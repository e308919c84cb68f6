/** One player breaks the computer's code, or a puzzle's. */

import { aside, consult, suggestion } from "../common/consult.js";
import {
  bar,
  button,
  card,
  fill,
  focusView,
  heading,
  note,
  primary,
  setting,
} from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { report } from "../common/notice.js";
import { amount, plural } from "../common/numbers.js";
import { forward } from "../common/routes.js";
import { copyResult } from "../common/sharing.js";
import {
  announceChange,
  entries,
  entryOf,
  shelve,
  shelveGame,
  watchShelf,
} from "../common/shelf.js";
import { capital, guesses, nounOf, risk } from "../common/wording.js";
import { rulesOf } from "../friends/hiding.js";
import { play } from "../home/setup.js";
import { finishedByTitle, statistics } from "../home/statistics.js";
import { api } from "../host/api.js";
import { turns } from "../host/signals.js";
import { Table } from "../table/table.js";
import { eagerSetting, giveUpButton, guessing, isBehind, result } from "./breaking.js";
import { showReview } from "./review.js";

function outcome({ status, moves, given_up: givenUp }, hints) {
  const help = hints ? `, with ${plural(hints.length, "hint")}` : "!";
  if (status === "won") return `You won in ${guesses(moves.length)}${help}`;
  return givenUp ? "You gave up" : "Out of rows";
}

export async function gameView(id, signal) {
  const path = `games/${id}`;
  let game = await api(path, { signal });
  const { board } = game;
  const table = new Table(board, { name: id, way: "game", signal });
  const entry = guessing(path, update);
  const nextPosition = turns(signal);
  let position; // Ends when the game moves on, and with it every question to the engine.

  const [count, hint] = [aside(), aside()];
  const top = bar("", button("Hint", askHint), giveUpButton(path, board, update));
  const { puzzle, day } = entryOf(id) ?? {};
  const origin = puzzle
    ? note(`A friend hid this ${nounOf(board)} for you.`)
    : day && note(`The daily puzzle of ${day}.`);
  const options = card(
    rulesOf(board),
    setting("count", `Show how many ${nounOf(board)}s are left`, askCount),
    eagerSetting(board),
  );

  function askCount() {
    const say = ({ remaining, exact }) =>
      recall("count") && note(`${capital(amount(remaining, exact, nounOf(board)))} left`);
    if (recall("count")) consult(count, `${path}/count`, { signal: position }, say);
    else fill(count);
  }

  async function askHint() {
    focusView();
    await table.sending; // The hint is for the row after those.
    if (game.status !== "playing") return;
    shelveGame(game);
    await consult(hint, `${path}/hint`, { signal: position }, (answer) => {
      const { guess, proven } = answer;
      shelve(id, { hints: [...new Set([...(entryOf(id)?.hints ?? []), game.moves.length + 1])] });
      if (table.draft?.isEmpty) table.use(guess);
      return [
        suggestion(table, guess),
        note(`${proven ? "The best guess" : "The best guess found"}.${risk(answer)}`),
      ];
    });
  }

  function showPlaying() {
    fill(top.firstChild, `Row ${game.moves.length + 1} of ${game.rows}`);
    table.status.classList.add("steady");
    fill(table.status, top, fill(hint), count, origin);
    fill(table.side, options);
    askCount();
  }

  function showEnd() {
    const again = primary("Play again", async () =>
      play(await api(`${path}/rematch`, { body: {} })),
    );
    const share = game.moves.length > 0 && copyResult(game, () => entryOf(id));
    const { title, hints, given } = entryOf(id);
    const review = card();
    table.status.classList.remove("steady");
    fill(table.status, result(game, outcome(game, hints), game.status === "won", again, share));
    fill(
      table.side,
      review,
      card(heading(title), statistics(finishedByTitle(entries()).get(title))),
    );
    scrollTo(0, 0);
    const question = (row) => [`${path}/review?row=${row}`];
    const keepRegret = (regret) =>
      entryOf(id) && shelve(id, { regret, changed: entryOf(id).changed });
    if (game.moves.length)
      showReview(review, { ...game, hints, given }, question, position, keepRegret);
  }

  function show() {
    const isOn = game.status === "playing";
    position = nextPosition();
    shelveGame(game);
    table.show({ ...game, entry: isOn && entry });
    if (isOn) showPlaying();
    else showEnd();
  }

  function update(latest) {
    if (!isBehind(game, latest)) return;
    game = latest;
    if (signal.aborted) {
      shelveGame(game);
      announceChange(id); // The player has left this view, and may be back in a new one.
    } else show();
  }

  watchShelf(id, signal, () => entryOf(id) && api(path, { signal }).then(update, report));
  show();
  return table.element;
}

/** Each browser gets one game of a puzzle, and comes back to it. */
export async function puzzleView(puzzle) {
  const key = `puzzle ${puzzle}`;
  if (!recall(key)) {
    const game = await api(`puzzles/${puzzle}/games`, { body: {} });
    remember(key, game.id);
    shelveGame(game);
    shelve(game.id, { puzzle });
  }
  forward(`game/${recall(key)}`);
}
