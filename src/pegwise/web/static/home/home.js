/** The start: ways to play, and all that this browser has played. */

import { guarded } from "../common/dialogs.js";
import {
  actions,
  box,
  button,
  card,
  fill,
  folded,
  heading,
  make,
  note,
  primary,
  set,
} from "../common/dom.js";
import { plural } from "../common/numbers.js";
import { go, hashOf } from "../common/routes.js";
import {
  discard,
  entries,
  newHelper,
  shelve,
  shelveDuel,
  shelveGame,
  watchShelf,
} from "../common/shelf.js";
import { guesses, isClassic, titleOf } from "../common/wording.js";
import { api, usualBoard } from "../host/api.js";
import { hasServer } from "../host/host.js";
import { offlineReady } from "../host/offline.js";
import { dailyEntry, dayOf, playDaily, playNamed } from "./daily.js";
import { GAMES } from "./games.js";
import { openHelp, setHelp } from "./help.js";
import { openNewGame, play } from "./setup.js";
import { finishedByTitle, statistics, streakOf } from "./statistics.js";

const LISTED = 8;
const OFFLINE = "Ready for offline use. Your browser's menu can add it to your home screen.";
const KEPT =
  "This list is kept in your browser, which is asked not to erase it. Safari may still do so after a week away, unless you add the page to your Home Screen.";

function gameProgress({ status, givenUp, rows, guesses: count }) {
  if (status === "playing") return `${guesses(count)} so far, of ${rows}`;
  if (status === "won") return `Won in ${guesses(count)}`;
  return status && (givenUp ? `Given up after ${guesses(count)}` : "Out of rows");
}

function duelProgress({ round, friend, scores, isMyTurn, isClosed }) {
  if (isClosed) return "Closed. Ask your friend for a new invitation";
  if (!friend) return round && "Waiting for your friend to join";
  return `You ${scores[0]}, ${friend} ${scores[1]}. ${isMyTurn ? "Your turn" : "Their turn"}`;
}

// For each kind of entry: its name, how it stands, and whether there is more to play.
const KINDS = {
  game: (entry) => [
    entry.puzzle ? "Puzzle" : entry.day ? "Daily" : "Game",
    gameProgress(entry),
    entry.status === "playing",
  ],
  duel: (entry) => ["Duel", duelProgress(entry), !entry.isClosed],
  share: () => ["Your puzzle", "A link to send", false],
  helper: ({ moves, solved }) => [
    "Helper",
    solved ? `Solved in ${guesses(moves.length)}` : `${plural(moves.length, "row")} so far`,
    !solved,
  ],
};

function link(entry, style) {
  const [name, progress] = KINDS[entry.kind](entry);
  const own = GAMES[entry.name]?.title ?? entry.title;
  const title = make("strong", {}, [name, own].filter(Boolean).join(": "));
  const date = new Date(entry.day ? `${entry.day}T12:00` : entry.changed);
  const day = entry.changed > 1 && date.toLocaleDateString("en", { dateStyle: "medium" });
  const facts = make("span", {}, [progress, day].filter(Boolean).join(" \u00b7 "));
  return make("a", { class: style, href: hashOf(`${entry.kind}/${entry.id}`) }, title, facts);
}

/** Each game's figures are behind its title. */
function records(all) {
  const each = [...finishedByTitle(all)].map(([title, games]) => folded(title, statistics(games)));
  return each.length > 0 && card(heading("Your record"), each);
}

function history(all, redraw, isOpen) {
  function remover(entry) {
    function remove() {
      discard(entry.id);
      redraw();
    }
    const title = link(entry).firstChild.textContent;
    const counted = entry.day
      ? " It leaves your record, and breaks any streak that it is part of."
      : "";
    const made = guarded(
      "Remove",
      "Remove it?",
      `This browser will forget \u201c${title}\u201d.${counted}`,
      remove,
    );
    return set(made, { "aria-label": `Remove ${title}` });
  }
  const list = (some) =>
    make(
      "ul",
      { class: "shelf" },
      some.map((entry) => make("li", { class: "bar" }, link(entry), remover(entry))),
    );
  const older = all.slice(LISTED);
  return card(
    heading("Your games"),
    list(all.slice(0, LISTED)),
    older.length > 0 &&
      set(folded(`${older.length} more`, list(older)), { class: "older", open: isOpen && "" }),
    note(KEPT),
  );
}

function welcome() {
  return box(
    "stack welcome",
    heading("Welcome. Can you break the code?"),
    make(
      "p",
      {},
      "Each guess tells you a little more. Afterwards, see how the best play would have gone.",
    ),
    actions(button("Read the rules", openHelp)),
  );
}

/** A named game, with its daily puzzle and how that stands. */
function tile([name, { title, like }], all) {
  const today = dailyEntry(all, name, dayOf());
  const streak = streakOf(all.filter((entry) => entry.name === name));
  const done = { won: `Won in ${today?.guesses}`, lost: "Lost" }[today?.status];
  const daily = button(done ?? "Daily", () => playDaily(name), {
    class: !done && "primary",
    "aria-label": `${done ?? "Daily"}: ${title}`,
  });
  const any = button("Play", () => playNamed(name), { "aria-label": `Play ${title}` });
  return box(
    "card game",
    make("h3", {}, title),
    note(like, streak > 0 && `. ${plural(streak, "day")} in a row`),
    actions(daily, any),
  );
}

function howDidIDo() {
  go(`helper/${newHelper({ game: "wordle" }, { startsWithPaste: true })}`);
}

function ways() {
  const way = (title, text, name) =>
    button([make("strong", {}, title), note(text)], () => openNewGame(name), { class: "way" });
  return box(
    "ways",
    way("Another game", "Any board, a table of items, or hard mode", "solo"),
    way("Helper", "Advice for a game played elsewhere, or the computer breaks your code", "helper"),
    button([make("strong", {}, "How did I do?"), note("Paste a game of Wordle")], howDidIDo, {
      class: "way",
    }),
    hasServer && way("Duel", "Take turns with a friend", "duel"),
    way("Puzzle", "Hide a code, and send the link", "puzzle"),
  );
}

/** Duels move on without this browser, and entries of version 1 say nothing of their game. */
function refresh({ kind, id, token, title }, index, signal) {
  const options = { signal, quiet: true };
  if (kind === "game" && !title) return api(`games/${id}`, options).then(shelveGame);
  if (kind !== "duel" || (title && index >= LISTED)) return null;
  const close = ({ status }) => status === 404 && shelve(id, { isClosed: true });
  return api(`duels/${token}`, options).then(shelveDuel, close);
}

/** Only the static site can work with no server, and has a notice of its own. */
function footer() {
  const offline = make("p", { role: "status" });
  offlineReady.then(() => fill(offline, OFFLINE));
  return !hasServer && box("stack soft", offline, make("a", { href: "NOTICE.txt" }, "Licences"));
}

export function homeView(_, signal) {
  const [top, own, games, bottom] = [box("stack"), box("stack"), box("ways"), box("stack")];
  let shown;
  function draw() {
    const all = entries();
    if (shown === JSON.stringify([all, dayOf()])) return;
    shown = JSON.stringify([all, dayOf()]);
    const latest = all.find((entry) => KINDS[entry.kind](entry)[2]);
    fill(
      top,
      !all.length && welcome(),
      latest && [heading("Continue"), link(latest, "card continue")],
    );
    fill(
      games,
      Object.entries(GAMES).map((game) => tile(game, all)),
    );
    const isOpen = Boolean(bottom.querySelector(".older[open]"));
    fill(bottom, records(all), all.length > 0 && history(all, draw, isOpen));
  }
  function offerOwn(board) {
    const start = async () => play(await api("games", { body: {} }));
    if (!isClassic(board)) fill(own, primary(`Play this server's game: ${titleOf(board)}`, start));
    if (!signal.aborted) setHelp(board);
  }
  setHelp();
  draw();
  watchShelf("", signal, draw);
  // An installed page may stay open from one day to the next.
  document.addEventListener("visibilitychange", draw, { signal });
  // What cannot be fetched now stays as it was.
  Promise.allSettled([usualBoard().then(offerOwn)]);
  Promise.allSettled(entries().map((entry, index) => refresh(entry, index, signal))).then(draw);
  return box(
    "stack home",
    top,
    own,
    heading("Games"),
    games,
    heading("More ways to play"),
    ways(),
    bottom,
    footer(),
  );
}
