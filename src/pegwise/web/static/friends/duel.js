/** Two players' rounds. */

import { guarded } from "../common/dialogs.js";
import {
  bar,
  button,
  card,
  figures,
  fill,
  folded,
  line,
  make,
  note,
  primary,
  status,
} from "../common/dom.js";
import { isSame, remember } from "../common/memory.js";
import { tell } from "../common/notice.js";
import { plural } from "../common/numbers.js";
import { forward, go } from "../common/routes.js";
import { copyResult, linkBox } from "../common/sharing.js";
import { entryOf, shelve, shelveDuel } from "../common/shelf.js";
import { guesses, nounOf } from "../common/wording.js";
import { eagerSetting, giveUpButton, guessing, isBehind, news, result } from "../game/breaking.js";
import { api } from "../host/api.js";
import { turns } from "../host/signals.js";
import { drawn } from "../table/rows.js";
import { Table } from "../table/table.js";
import { hidingTable, rulesOf } from "./hiding.js";

const POLL_MILLISECONDS = 500;

const friendOf = ({ other }) => other.name ?? "Your friend";

function outcome(duel, { role, status, moves }) {
  const [breaker, noun] = [role === "breaker" ? "You" : friendOf(duel), nounOf(duel.game.board)];
  if (status === "won") return `${breaker} found the ${noun} in ${guesses(moves.length)}`;
  if (moves.length < duel.game.rows) return `${breaker} gave up`;
  return `${breaker} ran out of rows`;
}

/** Who has won, once both players have hidden as many codes. Else nothing. */
function winner(duel) {
  const { you, other, round, game } = duel;
  if (round % 2 || game.status === "playing") return null;
  const [high, low] = [you.score, other.score].sort((a, b) => b - a);
  const who = you.score > other.score ? "You win" : `${friendOf(duel)} wins`;
  const text =
    high === low ? `The duel is a draw, ${high} all.` : `${who} the duel, ${high} to ${low}.`;
  return status(make("strong", {}, text), " You can still play on.");
}

function scores(duel) {
  const { you, other, game } = duel;
  return [
    figures([you.score, `${you.name} (you)`], [other.score, friendOf(duel)]),
    note(
      `Whoever hides scores a point for each guess needed, or ${game.rows + 1} if it stays hidden.`,
    ),
  ];
}

function earlierRounds(duel) {
  const { board } = duel.game;
  const rounds = duel.earlier.map((round, index) =>
    folded(
      `Round ${index + 1}: ${outcome(duel, round)}`,
      line("Hidden:", drawn(board, round.secret)),
      round.moves.map(({ guess, feedback }) => drawn(board, guess, feedback)),
      note(
        `${plural(round.points, "point")} to ${round.role === "setter" ? "you" : friendOf(duel)}.`,
      ),
    ),
  );
  return rounds.length > 0 && [make("h3", {}, "Earlier rounds"), rounds];
}

function access(duel, show) {
  const reinvite = async () => show(await api(`duels/${duel.token}/invitations`, { body: {} }));
  const consequence = `${friendOf(duel)} will need the new link to go on. The scores stay.`;
  return [
    folded(
      "Go on in another browser",
      note("Keep this link to yourself: whoever has it plays as you, and sees what you hide."),
      linkBox("Your private link", `duel/${duel.token}`),
    ),
    duel.is_host && !duel.invite && guarded("Invite again", "Invite again?", consequence, reinvite),
  ];
}

class Duel {
  element = make("div");
  #duel;
  #table;
  /** Which round's table is shown, and whether that is the one to hide the next code on. */
  #scene = {};
  #cards = new Map();

  constructor(id, duel, signal) {
    Object.assign(this, { id, signal, path: `duels/${duel.token}`, nextTable: turns(signal) });
    this.show(duel);
    this.#watch();
  }

  show = (duel, isHiding = duel.round === this.#scene.round && this.#scene.isHiding) => {
    const shown = this.#duel;
    if (this.signal.aborted || duel.round < shown?.round) return;
    if (duel.round === shown?.round && isBehind(duel.game, shown.game)) return;
    this.#duel = duel;
    shelveDuel(duel);
    if (duel.invite) remember(`invite ${duel.invite}`, duel.token); // The host's own click spends nothing.
    if (duel.round !== this.#scene.round || isHiding !== this.#scene.isHiding) {
      this.#scene = { round: duel.round, isHiding };
      this.#table = isHiding ? this.#hidingTable() : this.#roundTable();
      fill(this.element, this.#table.element);
    }
    if (!isHiding) this.#showRound();
    fill(
      this.#table.side,
      isHiding && this.#invitation(),
      this.#card("scores", [duel.you, duel.other], () => scores(duel)),
      this.#card("rules", duel.role, () => [
        rulesOf(duel.game.board),
        duel.role === "breaker" && eagerSetting(duel.game.board),
      ]),
      this.#card("earlier", [duel.round, duel.other.name], () => earlierRounds(duel)),
      this.#card("access", [duel.invite, duel.other.name], () => access(duel, this.show)),
    );
  };

  /** A card is made again only when its `facts` change, so what the player opened stays open. */
  #card(name, facts, content) {
    const key = JSON.stringify(facts);
    if (this.#cards.get(name)?.key !== key)
      this.#cards.set(name, { key, element: card(content()) });
    return this.#cards.get(name).element;
  }

  #options(round) {
    return { name: `${this.id} round ${round}`, way: "duel", signal: this.nextTable() };
  }

  #roundTable() {
    return new Table(this.#duel.game.board, this.#options(this.#duel.round));
  }

  #hidingTable() {
    const round = this.#duel.round + 1;
    const hide = async (secret) =>
      this.show(await api(`${this.path}/secrets`, { body: { secret, round } }));
    const back = button("Back", () => this.show(this.#duel, false));
    return hidingTable(this.#duel.game.board, this.#options(round), hide, back);
  }

  #showRound() {
    const { game, role, round } = this.#duel;
    const isMyGuess = role === "breaker" && game.status === "playing";
    this.#table.show({ ...game, entry: isMyGuess && guessing(this.path, this.show, { round }) });
    fill(this.#table.status, winner(this.#duel), this.#status(), this.#invitation());
  }

  #invitation() {
    const { invite } = this.#duel;
    return this.#card("invitation", invite, () =>
      invite ? linkBox("Send this link. It lets one friend join.", `invite/${invite}`) : null,
    );
  }

  #status() {
    const duel = this.#duel;
    const { game, role, round, invite } = duel;
    const { board } = game;
    if (game.status !== "playing") {
      const text = outcome(duel, { ...game, role });
      if (role === "setter")
        return [result(game, text, false), note(`${friendOf(duel)} hides the next one.`)];
      const next = primary("Hide the next one", () => this.show(this.#duel, true));
      return result(
        game,
        text,
        game.status === "won",
        next,
        game.moves.length > 0 && copyResult(game),
      );
    }
    if (role === "breaker") {
      const text = `Round ${round}, row ${game.moves.length + 1} of ${game.rows}`;
      return bar(news(text), giveUpButton(this.path, board, this.show, { round }));
    }
    const text = invite
      ? "Waiting for your friend to join"
      : `Round ${round}: ${friendOf(duel)} is guessing`;
    return [bar(news(text)), line("You hid", drawn(board, game.secret))];
  }

  async #watch() {
    const { signal, path } = this;
    let retract = null;
    while (!signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      const before = this.#duel;
      try {
        const latest = await api(path, { signal, quiet: true });
        retract?.();
        retract = null;
        // The reply to this player's own move may have overtaken this one.
        const isNews = before === this.#duel && !isSame(latest, before);
        if (isNews) this.show(latest);
      } catch (error) {
        if (error.status === 404) return go(`duel/${this.id}`);
        if (!signal.aborted) retract ??= tell("Reconnecting\u2026");
      }
    }
  }
}

/** The address has an entry's id. A private link has the token, which is then taken out of it. */
export async function duelView(key, signal) {
  const duel = await api(`duels/${entryOf(key)?.token ?? key}`, { signal }).catch((error) => {
    if (error.status === 404 && entryOf(key)) shelve(key, { isClosed: true });
    throw error;
  });
  const id = shelveDuel(duel);
  return id === key ? new Duel(id, duel, signal).element : forward(`duel/${id}`);
}
