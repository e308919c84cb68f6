/** The one way to ask the host: the server, or on the static site the engine in this browser. */

import { heardFromHost, whileWaiting } from "../common/notice.js";
import { askEngine } from "./engine.js";
import { hasServer } from "./host.js";
import { linked } from "./signals.js";

const SECONDS = { server: 15, engine: 120 };
const UNREACHABLE = "The server did not answer. Nothing is lost: try again.";

/** A refusal by the host, or with status 0 a failure to reach it. */
export class ApiError extends Error {
  constructor(status, problem) {
    const { detail } = problem;
    super(status ? `${detail[0].toUpperCase()}${detail.slice(1)}.` : detail);
    Object.assign(this, { status, problem });
  }
}

/**
 * Sends a GET, or a POST if there is a body. A slow reply is shown as a notice, unless the request
 * is `quiet`. One for the `engine` is quiet, and may take longer. Aborting `signal` drops it.
 */
export function api(path, { body, signal, engine = false, quiet = engine } = {}) {
  const reply = exchange(path, body, signal, engine);
  return quiet ? reply : whileWaiting(reply);
}

async function exchange(path, body, signal, isSlow) {
  let answer;
  try {
    answer = await (hasServer ? askServer : askEngine)(path, body, signal, isSlow);
  } catch (error) {
    signal?.throwIfAborted();
    throw new ApiError(0, { detail: hasServer ? UNREACHABLE : error.message });
  }
  if (hasServer) heardFromHost();
  if (answer.status !== 200) throw new ApiError(answer.status, answer.reply);
  return answer.reply;
}

async function askServer(path, body, signal, isSlow) {
  const request = linked(signal);
  const timer = setTimeout(() => request.abort(), 1000 * SECONDS[isSlow ? "engine" : "server"]);
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(`api/${path}`, { ...post, signal: request.signal });
    return { status: response.status, reply: await response.json() };
  } finally {
    clearTimeout(timer);
    request.abort();
  }
}

let usual;

/** The game that the host opens with. */
export async function usualBoard() {
  usual ??= await api("boards", { body: {}, quiet: true });
  return usual;
}
