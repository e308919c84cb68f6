/**
 * The host of the static site: the engine in a Web Worker, and its records in this browser's
 * storage. web/browser.py answers there. Nothing here knows a rule of any game.
 */
import { isSame, keep, randomText, recall, recallAll, remember } from "../common/memory.js";
import { heardFromHost, tell } from "../common/notice.js";
import { keepOffline } from "./offline.js";

const PREFIX = "record ";
const FAILED = "The engine could not be loaded. Check your connection, and try again.";

let worker = null;
/** The request that the worker has, if any, and those that wait for it. */
let running = null;
let waiting = [];
let boards = null;

/** Starts to load the engine, unless that is under way. */
export function wakeEngine() {
  if (worker) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  running = { finish: keepOffline, fail() {} };
  worker.onerror = giveUp;
  worker.onmessage = ({ data }) => {
    if (data === null) return giveUp();
    heardFromHost();
    running.finish(JSON.parse(data));
    running = null;
    return sendNext();
  };
}

function giveUp() {
  worker.terminate();
  for (const request of [running, ...waiting]) request?.fail(new Error(FAILED));
  [worker, running, waiting] = [null, null, []];
  tell(FAILED, { isAboutHost: true });
}

/** Moves go before slow questions. Records are read only now, as another tab may change them. */
function sendNext() {
  waiting = waiting.filter(({ signal }) => !signal?.aborted);
  if (running || !waiting.length) return;
  running = waiting.find(({ isSlow }) => !isSlow) ?? waiting[0];
  waiting = waiting.filter((request) => request !== running);
  const { path, body } = running;
  running.records = recordsFor(path);
  worker.postMessage(JSON.stringify({ path, body, records: running.records }));
}

function recordsFor(path) {
  const game = recordOf(path);
  const names = game ? [`games ${game.id}`, `rules ${game.rules}`] : [];
  return Object.fromEntries(names.map((name) => [name, recall(PREFIX + name)]));
}

const recordOf = (path) => recall(`${PREFIX}games ${/^games\/([^/]+)/.exec(path)?.[1]}`);

function store(records) {
  for (const [name, record] of Object.entries(records)) keep(PREFIX + name, record);
}

/** Forgets a game, and any rules that no other game has. */
export function forgetRecords(id) {
  remember(`${PREFIX}games ${id}`, undefined);
  const used = new Set(recallAll(`${PREFIX}games `).map(([, game]) => game.rules));
  for (const [key] of recallAll(`${PREFIX}rules `)) {
    if (!used.has(key)) remember(`${PREFIX}rules ${key}`, undefined);
  }
}

/** The engine described the named games when the site was built, so these need no wait for it. */
async function describedBoard(rules) {
  const { game = "classic", mode = "normal", codemaker = "fixed", items, answers } = rules;
  boards ??= await fetch("engine/boards.json").then((response) => response.json());
  const board =
    items === undefined && !answers && codemaker === "fixed" && boards[`${game} ${mode}`];
  const count = rules.boards ?? board?.boards;
  if (!board || (count > 1 && mode !== "normal")) return null;
  return { ...board, boards: count, rows: board.rows + count - board.boards };
}

/** A game is only noted at first. The engine hides its secrets with the first request about it. */
async function answerEarly(path, body) {
  const wanted =
    path === "games" ? body : !body && /^games\/[^/]+$/.test(path) && recordOf(path)?.wanted;
  const board = await describedBoard((path === "boards" && body) || wanted || { items: true });
  if (!board || !wanted) return board;
  const id = path === "games" ? randomText(16) : recordOf(path).id;
  // With a seed, every tab that comes to hide the secret hides the same one.
  const seed = wanted.secret ? undefined : Number.parseInt(randomText(6), 16);
  if (path === "games") store({ [`games ${id}`]: { id, wanted: { seed, ...wanted } } });
  const blank = { moves: [], solved: false, secret: null };
  const grids = board.boards > 1 ? Array.from({ length: board.boards }, () => blank) : [];
  const { rows = board.rows } = wanted;
  return { id, board, rows, moves: [], status: "playing", secret: null, given_up: false, grids };
}

/** Returns {status, reply}, as the server would. */
export async function askEngine(path, body, signal, isSlow) {
  wakeEngine();
  const early = await answerEarly(path, body).catch(() => null);
  if (early) return { status: 200, reply: early };
  signal?.throwIfAborted();
  wakeEngine();
  return new Promise((resolve, fail) => {
    const request = { path, body, signal, isSlow, finish, fail };
    function finish(answer) {
      // If another tab has changed the game meanwhile, this answer would undo that.
      const isStale =
        Object.keys(answer.records).length && !isSame(request.records, recordsFor(path));
      if (isStale) return waiting.unshift(request);
      store(answer.records);
      return resolve(answer);
    }
    signal?.addEventListener("abort", () => fail(signal.reason), { once: true });
    waiting.push(request);
    sendNext();
  });
}
