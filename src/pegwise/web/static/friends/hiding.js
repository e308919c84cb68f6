/** The steps before others can play: hiding a code, a puzzle's link, and joining a duel. */

import { alone, bar, button, card, fill, heading, make, note, primary } from "../common/dom.js";
import { randomText, recall, remember } from "../common/memory.js";
import { forward, go } from "../common/routes.js";
import { linkBox } from "../common/sharing.js";
import { entries, shelve, shelveDuel } from "../common/shelf.js";
import { dodgingRule, modeRule, nounOf, oneOf, repeatsRule, titleOf } from "../common/wording.js";
import { api } from "../host/api.js";
import { Table } from "../table/table.js";

const USED =
  "This invitation has been used. If that was you, go on in the browser where you joined, which can also give you a link for this one. Or ask your friend to press \u201cInvite again\u201d.";

function nameField() {
  const oninput = ({ target }) => remember("name", target.value.trim());
  const input = make("input", { maxlength: 24, value: recall("name") ?? "", oninput });
  return make("label", { class: "stacked" }, "Your name", input);
}

const playerName = () => recall("name") || undefined;

export function rulesOf(board) {
  const rules = [repeatsRule(board), modeRule(board), dodgingRule(board)].filter(Boolean);
  return [make("h3", {}, titleOf(board)), rules.map((rule) => note(rule))];
}

/** A table of one row. `hide` is given the secret, and `commands` stand beside the heading. */
export function hidingTable(board, options, hide, ...commands) {
  const table = new Table(board, options);
  const label = `The ${nounOf(board)} to hide`;
  const entry = { label, action: "Hide", submit: ({ guess }) => hide(guess) };
  table.show({ rows: 1, moves: [], entry });
  fill(table.status, bar(`Hide ${oneOf(board)}`, commands));
  fill(table.side, card(rulesOf(board)));
  return table;
}

/** The first step of a duel or a puzzle. */
export async function hideView(wanted, signal) {
  const way = wanted === "puzzle" ? "puzzle" : "duel";
  const { rules, rows } = recall("hiding") ?? { rules: {} };
  const board = await api("boards", { body: rules, signal });
  async function hide(secret) {
    const body = { ...rules, rows, secret };
    if (way === "duel") {
      const duel = await api("duels", { body: { ...body, name: playerName() } });
      return forward(`duel/${shelveDuel(duel)}`);
    }
    const { id } = await api("puzzles", { body });
    shelve(id, { kind: "share", title: titleOf(board) });
    return forward(`share/${id}`);
  }
  const random = way === "puzzle" && button("Choose for me", () => hide(undefined));
  const table = hidingTable(board, { name: `hiding ${board.name}`, way, signal }, hide, random);
  if (way === "duel") table.status.append(nameField());
  return table.element;
}

export function shareView(id) {
  shelve(id, { kind: "share" });
  return alone(
    heading("Your puzzle is ready"),
    note("Everyone who opens this link tries the same code, alone."),
    linkBox("Puzzle link", `puzzle/${id}`),
    button("Try it yourself", () => go(`puzzle/${id}`)),
  );
}

export function inviteView(invite) {
  const seat = `invite ${invite}`;
  const own = entries().find(({ token }) => token && token === recall(seat));
  if (own?.invite === invite) {
    return alone(
      heading("This is your own invitation"),
      note("Send the link to your friend. In this browser you are the host, and see what you hid."),
      primary("Go to the duel", () => go(`duel/${own.id}`)),
    );
  }
  if (recall(seat)) return forward(`duel/${recall(seat)}`);
  const message = make("p", { class: "error", role: "alert" });
  const join = primary("Join", async () => {
    // The same key gets the same seat, so a reply that is lost costs nothing.
    remember("key", recall("key") ?? randomText(16));
    try {
      const body = { name: playerName(), key: recall("key") };
      const duel = await api(`invitations/${invite}`, { body });
      remember(seat, duel.token);
      forward(`duel/${shelveDuel(duel)}`);
    } catch (error) {
      const replaced = "This invitation is no longer valid. Ask your friend for the latest link.";
      fill(message, { 404: replaced, 409: USED }[error.status] ?? error.message);
    }
  });
  const name = nameField();
  name.addEventListener("keydown", ({ key }) => key === "Enter" && join.click());
  return alone(heading("A friend has hidden a code for you"), name, message, join);
}
