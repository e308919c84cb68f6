/** Shows the view that the address names. */

import {
  actions,
  alone,
  button,
  fill,
  focusView,
  heading,
  make,
  note,
  primary,
  set,
} from "./common/dom.js";
import { dismiss } from "./common/notice.js";
import { go } from "./common/routes.js";
import { discard, discardOldReviews, entryOf } from "./common/shelf.js";
import { upgrade } from "./common/upgrade.js";
import { duelView } from "./friends/duel.js";
import { hideView, inviteView, shareView } from "./friends/hiding.js";
import { gameView, puzzleView } from "./game/game.js";
import { helperView, latestHelperView } from "./helper/helper.js";
import { openHelp } from "./home/help.js";
import { homeView } from "./home/home.js";
import { openNewGame, setUpNewGame } from "./home/setup.js";
import { wakeEngine } from "./host/engine.js";
import { hasServer } from "./host/host.js";
import { watchVersions } from "./host/offline.js";
import { turns } from "./host/signals.js";

// A view is given an id and a signal that ends with it. It returns an element, unless it leads on.
const VIEWS = new Map([
  ["game", gameView],
  ["puzzle", puzzleView],
  ["helper", helperView],
  ["solver", latestHelperView],
  ["hide", hideView],
  ["share", shareView],
  ["invite", inviteView],
  ["duel", duelView],
]);
const NOT_FOUND = {
  puzzle: "There is no such puzzle. Check that you have the whole link.",
  helper: "A helper board opens only in the browser that made it.",
  duel: "This link does not open a duel in this browser. Ask your friend for a new invitation.",
};
const OPENING = { puzzle: "A friend has hidden a code for you" };
const LOADING = "The engine is loading. The first time, that is a download of about 6 MB.";

const view = document.getElementById("view");
const nextView = turns();

function failure(error, name, id) {
  const isGone = error.status === 404;
  const text = isGone
    ? (NOT_FOUND[name] ??
      `This ${hasServer ? "server" : "browser"} has no such ${name}. Check the link.`)
    : error.message;
  function forget() {
    discard(id);
    go("");
  }
  return alone(
    make("p", { role: "alert" }, text),
    actions(
      !isGone && primary("Try again", route),
      button("Home", () => go("")),
      isGone && entryOf(id) && button("Remove it from my games", forget),
    ),
  );
}

/** What stands there until the first view has come. */
function opening(name) {
  const content = alone(heading(OPENING[name] ?? "Loading\u2026"), !hasServer && note(LOADING));
  return set(content, { class: "alone opening" });
}

async function route() {
  const signal = nextView();
  const [, name, key = ""] = location.hash.split("/");
  const id = encodeURIComponent(key);
  let content;
  dismiss();
  // A question is about the view that asked it.
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  view.inert = true;
  if (!view.firstChild) fill(view, opening(name));
  try {
    content = await (VIEWS.get(name) ?? homeView)(id, signal);
  } catch (error) {
    content = failure(error, name, id);
  }
  if (signal.aborted || !content) return;
  view.inert = false;
  fill(view, content);
  scrollTo(0, 0);
  focusView();
}

fill(
  document.querySelector("nav"),
  button("How to play", openHelp),
  button("New game", () => openNewGame()),
);
for (const closer of document.querySelectorAll("[data-close]")) {
  closer.onclick = ({ detail: clicks }) => clicks > 1 || closer.closest("dialog").close();
}
addEventListener("hashchange", route);
if (!hasServer) {
  await watchVersions();
  wakeEngine();
}
upgrade();
discardOldReviews();
setUpNewGame();
route();
