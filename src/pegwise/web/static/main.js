/** Shows the view that the address names. Ids stand after the #, so no other site is sent them. */
import { go } from "./api.js";
import { setUpDialogs } from "./dialogs.js";
import { button, card, fill, make } from "./dom.js";
import { duelView, hideView, inviteView, shareView } from "./friends.js";
import { gameView, homeView, puzzleView } from "./solo.js";
import { solverView } from "./solver.js";

const VIEWS = new Map([
  ["game", gameView],
  ["puzzle", puzzleView],
  ["solver", solverView],
  ["hide", hideView],
  ["share", shareView],
  ["invite", inviteView],
  ["duel", duelView],
]);
const view = document.getElementById("view");
let current;

async function route() {
  current?.abort();
  current = new AbortController();
  const { signal } = current;
  const [, name, id = ""] = location.hash.split("/");
  let content;
  try {
    content = await (VIEWS.get(name) ?? homeView)(encodeURIComponent(id), signal);
  } catch (error) {
    const way = error.status
      ? button("Back to the start", () => go(""))
      : button("Try again", route);
    content = make(
      "div",
      { class: "alone" },
      card(make("p", { role: "alert" }, error.message), way),
    );
  }
  if (signal.aborted || !content) return;
  fill(view, content);
  view.focus({ preventScroll: true });
}

addEventListener("hashchange", route);
setUpDialogs();
route();
