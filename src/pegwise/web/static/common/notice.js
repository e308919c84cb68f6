/** The line at the top of the screen, which is in view however the page is scrolled. */
import { hasServer } from "../host/host.js";

const WAITING = hasServer ? "Waiting for the server\u2026" : "Waiting for the engine\u2026";
const PATIENCE = 1000;
const BRIEFLY = 2500;

const element = document.getElementById("notice");
let message = null;
let slowRequests = 0;

function draw() {
  const text = message?.text ?? (slowRequests ? WAITING : "");
  if (element.textContent !== text) element.textContent = text;
}

/** Shows a message until the next one or `dismiss`. Returns a function that takes it back. */
export function tell(text, { briefly = false, isAboutHost = false } = {}) {
  const own = { text, isAboutHost };
  const retract = () => message === own && dismiss();
  message = own;
  draw();
  if (briefly) setTimeout(retract, BRIEFLY);
  return retract;
}

export function dismiss() {
  message = null;
  draw();
}

/** Takes back a message which says that the host cannot be reached. */
export function heardFromHost() {
  if (message?.isAboutHost) dismiss();
}

/** Shows an error, unless it only means that its request was no longer wanted. */
export function report(error) {
  if (error.name !== "AbortError") tell(error.message, { isAboutHost: error.status === 0 });
}

export async function whileWaiting(promise) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowRequests += 1;
    draw();
  }, PATIENCE);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isSlow) slowRequests -= 1;
    draw();
  }
}
