/** A refusal by the server, or with status 0 a failure to reach it. */
export class ApiError extends Error {
  constructor(message, status) {
    super(`${message[0].toUpperCase()}${message.slice(1)}.`);
    this.status = status;
  }
}

/** Sends a GET, or a POST if there is a body. */
export async function api(path, body) {
  const headers = { "Content-Type": "application/json" };
  let response;
  let reply;
  try {
    response = await fetch(
      `/api/${path}`,
      body && { method: "POST", headers, body: JSON.stringify(body) },
    );
    reply = await response.json();
  } catch {
    throw new ApiError("the server cannot be reached. Nothing is lost: try again", 0);
  }
  if (!response.ok) throw new ApiError(reply.detail, response.status);
  return reply;
}

const unsaved = new Map();

/** What this browser remembers. Where storage is forbidden, it lasts as long as the page. */
export const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key)) ?? unsaved.get(key);
    } catch {
      return unsaved.get(key);
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      unsaved.set(key, value);
    }
  },
};

export function go(route) {
  if (location.hash === `#/${route}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = `#/${route}`;
}

/** The same, for a page that only leads on and so has no place in the history. */
export function forward(route) {
  location.replace(`#/${route}`);
}
