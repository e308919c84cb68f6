/** The page's side of the static site's service worker, which is scripts/offline.js. */
import { tell } from "../common/notice.js";

const UPDATED = "A new version is ready. Reload the page to use it.";
const [SETTLING, CHANGING] = [300, 3000];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const { serviceWorker: workers } = navigator;

let markReady;
/** Resolves once every file is kept, so that the site works with no connection. */
export const offlineReady = new Promise((resolve) => {
  markReady = resolve;
});

/** A version that was fetched on an earlier visit takes over now, in every tab. */
export async function watchVersions() {
  if (!workers?.controller) return;
  workers.addEventListener("controllerchange", () => location.reload());
  const registration = await workers.ready;
  if (registration.waiting) {
    // Chromium changes workers only while the old one is idle, so nothing is fetched meanwhile.
    await pause(SETTLING);
    registration.waiting?.postMessage("take over");
    await pause(CHANGING);
  }
  const announce = () =>
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "installed") tell(UPDATED);
    });
  announce();
  registration.addEventListener("updatefound", announce);
}

/** The browser's cache has every file once the engine has loaded, so this is no second download. */
export async function keepOffline() {
  if (!workers) return;
  workers.onmessage = markReady;
  await workers.register("offline.js").catch(() => {});
  (await workers.ready).active.postMessage("fill");
}
