/** The static site's service worker. make_site.py puts `VERSION` and `FILES` before it. */
// biome-ignore-all lint/correctness/noUndeclaredVariables: those two, and the worker's globals.
const PREFIX = `pegwise ${registration.scope} `;
const CACHE = PREFIX + VERSION;

// The browser's own cache may hold files of an older version, so each is checked with the host.
const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

// A new version takes over only once no page of the old one is open, so none mixes the two.
addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const drop = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(drop));
});

addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
