/** Shows the view that the address names. */
import { turns } from "./api.js";
import { actions, alone, button, fill, focusView, make, primary } from "./dom.js";
import { duelView } from "./duel.js";
import { gameView, puzzleView } from "./game.js";
import { openHelp } from "./help.js";
import { helperView, latestHelperView } from "./helper.js";
import { hideView, inviteView, shareView } from "./hiding.js";
import { homeView } from "./home.js";
import { dismiss } from "./notice.js";
import { go } from "./routes.js";
import { openNewGame, setUpNewGame } from "./setup.js";
import { discard, entryOf, upgrade } from "./shelf.js";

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
  helper: "A helper board opens only in the browser that made it.",
  duel: "This link does not open a duel in this browser. Ask your friend for a new invitation.",
};

const view = document.getElementById("view");
const nextView = turns();

function failure(error, name, id) {
  const isGone = error.status === 404;
  const text = isGone
    ? (NOT_FOUND[name] ?? `This server has no such ${name}. Check the link.`)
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

async function route() {
  const signal = nextView();
  const [, name, key = ""] = location.hash.split("/");
  const id = encodeURIComponent(key);
  let content;
  dismiss();
  view.inert = true;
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
upgrade();
setUpNewGame();
route();
