/** Two players' rounds. */
import { api, turns } from "./api.js";
import { eagerSetting, giveUpButton, guessing, isBehind, result } from "./breaking.js";
import { guarded } from "./dialogs.js";
import { button, card, fill, folded, heading, line, make, note, primary } from "./dom.js";
import { hidingTable, rulesOf } from "./hiding.js";
import { remember } from "./memory.js";
import { tell } from "./notice.js";
import { plural } from "./numbers.js";
import { forward, go } from "./routes.js";
import { drawn } from "./rows.js";
import { copyResult, linkBox } from "./sharing.js";
import { entryOf, shelveDuel } from "./shelf.js";
import { Table } from "./table.js";
import { guesses, nounOf } from "./wording.js";

const POLL_MILLISECONDS = 500;

const friendOf = ({ other }) => other.name ?? "Your friend";

function outcome(duel, { role, status, moves }) {
  const [breaker, noun] = [role === "breaker" ? "You" : friendOf(duel), nounOf(duel.game.board)];
  if (status === "won") return `${breaker} found the ${noun} in ${guesses(moves.length)}`;
  if (moves.length < duel.game.rows) return `${breaker} gave up`;
  return `${breaker} ran out of rows`;
}

function scores(duel) {
  const { you, other, game } = duel;
  const score = (name, points) => make("p", {}, make("strong", {}, points), name);
  return [
    make(
      "div",
      { class: "score" },
      score(`${you.name} (you)`, you.score),
      score(friendOf(duel), other.score),
    ),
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
    const { game, role, round, invite } = this.#duel;
    const isMyGuess = role === "breaker" && game.status === "playing";
    this.#table.show({ ...game, entry: isMyGuess && guessing(this.path, this.show, { round }) });
    const invitation = this.#card("invitation", invite, () =>
      invite ? linkBox("Send this link. It lets one friend join.", `invite/${invite}`) : null,
    );
    fill(this.#table.status, this.#status(), invitation);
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
    const bar = (text, command) =>
      make("div", { class: "bar" }, make("div", { role: "status" }, heading(text)), command);
    if (role === "breaker") {
      const text = `Round ${round}, row ${game.moves.length + 1} of ${game.rows}`;
      return bar(text, giveUpButton(this.path, board, this.show, { round }));
    }
    const text = invite
      ? "Waiting for your friend to join"
      : `Round ${round}: ${friendOf(duel)} is guessing`;
    return [bar(text), line("You hid", drawn(board, game.secret))];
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
        const isNews = before === this.#duel && JSON.stringify(latest) !== JSON.stringify(before);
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
  const duel = await api(`duels/${entryOf(key)?.token ?? key}`, { signal });
  const id = shelveDuel(duel);
  return id === key ? new Duel(id, duel, signal).element : forward(`duel/${id}`);
}
