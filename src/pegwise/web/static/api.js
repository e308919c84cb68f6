/** The one way to ask the server. */
import { whileWaiting } from "./notice.js";

const SECONDS = { server: 15, engine: 120 };
const UNREACHABLE = "The server did not answer. Nothing is lost: try again.";

/** A refusal by the server, or with status 0 a failure to reach it. */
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
  const reply = exchange(path, body, signal, SECONDS[engine ? "engine" : "server"]);
  return quiet ? reply : whileWaiting(reply);
}

async function exchange(path, body, signal, seconds) {
  const ends = [signal, AbortSignal.timeout(1000 * seconds)].filter(Boolean);
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  let reply;
  try {
    response = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.any(ends) });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError(0, { detail: UNREACHABLE });
  }
  if (!response.ok) throw new ApiError(response.status, reply);
  return reply;
}

/** Returns a source of signals, each of which ends the one before it. All end with `parent`. */
export function turns(parent) {
  let latest;
  return () => {
    latest?.abort();
    latest = new AbortController();
    return AbortSignal.any([latest.signal, parent].filter(Boolean));
  };
}

let usual;

/** The game that the server was started with. */
export async function usualBoard() {
  usual ??= await api("boards", { body: {}, quiet: true });
  return usual;
}
