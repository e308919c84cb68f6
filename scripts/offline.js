/** The static site's service worker. make_site.py puts `VERSION` and `FILES` before it. */
// biome-ignore-all lint/correctness/noUndeclaredVariables: those two, and the worker's globals.
const PREFIX = `pegwise ${registration.scope} `;
const CACHE = PREFIX + VERSION;

/** Fetches the files that are not kept. A browser may empty the cache, and leave the worker. */
async function fill() {
  const cache = await caches.open(CACHE);
  const kept = await Promise.all(FILES.map((file) => cache.match(file)));
  const missing = FILES.filter((_, index) => !kept[index]);
  // The browser's own cache may hold files of an older version, so each is checked with the host.
  await cache.addAll(missing.map((file) => new Request(file, { cache: "no-cache" })));
}

addEventListener("install", (event) => event.waitUntil(fill()));

// A new version takes over when a page asks for it. All pages then reload, so none mixes the two.
addEventListener("message", (event) => {
  const report = () => event.source.postMessage("filled");
  event.waitUntil(event.data === "take over" ? skipWaiting() : fill().then(report));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const drop = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(drop));
});

// Some hosts redirect index.html, and a redirect from the cache cannot open a page.
addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = caches.match(address, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
