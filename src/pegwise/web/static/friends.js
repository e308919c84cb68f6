/** Playing with others: hiding a code, inviting, and the two players' rounds. */
import { api, forward, memory } from "./api.js";
import { button, card, fill, make, note, plural, shareBox } from "./dom.js";
import { speakCode } from "./pieces.js";
import { eager, eagerSetting, giveUpButton, sendGuess } from "./solo.js";
import { Table } from "./table.js";

const POLL_MILLISECONDS = 500;

function nameField() {
  const input = make("input", { maxlength: 24, value: memory.get("name") ?? "" });
  const read = () => {
    memory.set("name", input.value.trim());
    return input.value.trim() || undefined;
  };
  return { element: make("label", { class: "stacked" }, "Your name", input), read };
}

function hidingTable(board, signal, heading, submit) {
  const table = new Table(board, { signal, action: "Hide it", submit });
  table.show({ rows: 1, moves: [], open: true });
  fill(table.heading, heading);
  return table;
}

/** The first step of a duel or a puzzle. */
export async function hideView(way, signal) {
  const { rules, rows } = memory.get("hiding") ?? { rules: {} };
  const name = nameField();
  async function hide(secret) {
    const body = { ...rules, rows, secret };
    if (way === "puzzle") forward(`share/${(await api("puzzles", body)).id}`);
    else forward(`duel/${(await api("duels", { ...body, name: name.read() })).token}`);
  }
  const table = hidingTable(await api("boards", rules), signal, "Choose the code to hide", hide);
  const random = button("Let the computer choose", () => table.attempt(() => hide(undefined)));
  fill(table.panel, way === "puzzle" ? random : name.element);
  return table.element;
}

function alone(...children) {
  return make("div", { class: "alone" }, card(...children));
}

export function shareView(id) {
  return alone(
    make("h2", {}, "Your puzzle is ready"),
    note("Everyone who opens this link tries the same code, alone."),
    shareBox("Puzzle link", `puzzle/${id}`),
  );
}

export function inviteView(invite) {
  const key = `invite ${invite}`;
  if (memory.get(key)) return forward(`duel/${memory.get(key)}`);
  const name = nameField();
  const error = make("p", { class: "error", role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      memory.set(key, (await api(`invitations/${invite}`, { name: name.read() })).token);
      forward(`duel/${memory.get(key)}`);
    } catch (refusal) {
      fill(error, refusal.message);
    }
  }
  const join = make("button", { class: "primary" }, "Join");
  return alone(
    make("h2", {}, "A friend has hidden a code for you"),
    make("form", { class: "stack", onsubmit }, name.element, error, join),
  );
}

function scores({ you, other }) {
  const score = (name, points) => make("p", {}, make("strong", {}, points), name);
  return card(
    make(
      "div",
      { class: "score" },
      score(`${you.name} (you)`, you.score),
      score(other.name ?? "Your friend", other.score),
    ),
    note("The setter scores a point for each guess needed, or all the rows and one more."),
  );
}

function headline({ game, role, other, round }) {
  const breaker = role === "breaker" ? "You" : other.name;
  if (!other.name) return "Waiting for your friend to join";
  if (game.status === "won") {
    return `${breaker} broke the code in ${plural(game.moves.length, "guess", "guesses")}.`;
  }
  if (game.status === "lost") return `${breaker} did not break the code.`;
  return `Round ${round}: ${role === "breaker" ? "break the code" : `${breaker} is guessing`}`;
}

export async function duelView(token, signal) {
  const path = `duels/${token}`;
  const place = make("div");
  let duel = await api(path);
  let table;
  let tableInUse;
  let shownRound;

  function useTable(create) {
    tableInUse?.abort();
    tableInUse = new AbortController();
    table = create(AbortSignal.any([signal, tableInUse.signal]));
    fill(place, table.element);
  }

  function hideNext() {
    const hide = async (secret) =>
      show(await api(`${path}/secrets`, { secret, round: duel.round + 1 }));
    useTable((ended) => hidingTable(duel.game.board, ended, "Your turn to hide a code", hide));
    fill(table.below, scores(duel));
  }

  function panel() {
    const { game, role, invite, other } = duel;
    const secret = game.secret && make("p", {}, `The code: ${speakCode(game.board, game.secret)}.`);
    const resign = () => table.attempt(async () => show(await api(`${path}/resignation`, {})));
    if (invite) return [secret, shareBox("Send this link. It works once.", `invite/${invite}`)];
    if (game.status === "playing") {
      return role === "setter" ? [secret] : [giveUpButton(resign), eagerSetting(game.board)];
    }
    if (role === "setter") return [secret, note(`${other.name} hides the next code.`)];
    return [secret, button("Swap: hide a code", hideNext, "primary")];
  }

  function show(latest) {
    duel = latest;
    const { game, round, role } = duel;
    if (round !== shownRound) {
      const submit = (guess) =>
        sendGuess(path, { guess, round, row: duel.game.moves.length + 1 }, show);
      useTable(
        (ended) => new Table(game.board, { signal: ended, action: "Score row", submit, eager }),
      );
      shownRound = round;
    }
    if (duel.invite) memory.set(`invite ${duel.invite}`, token); // Opening one's own link spends nothing.
    table.show({ ...game, open: role === "breaker" && game.status === "playing" });
    fill(table.heading, headline(duel));
    fill(table.panel, panel());
    fill(table.below, scores(duel));
  }

  async function watch() {
    for (let unreachable = false; !signal.aborted; ) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      const before = duel;
      const latest = await api(path).catch(() => null);
      if (unreachable === Boolean(latest)) fill(table.error, !latest && "Reconnecting\u2026");
      unreachable = !latest;
      // A reply to this player's own move may have overtaken this one.
      if (latest && before === duel && JSON.stringify(latest) !== JSON.stringify(duel))
        show(latest);
    }
  }

  show(duel);
  watch();
  return place;
}
