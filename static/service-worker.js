// Keeps one whole release for use offline, and receives what other apps share.
// The build puts `self.RELEASE` in front of this file.
const scope = /** @type {any} */ (self);
/** @type {{ folder: string, files: Record<string, string> }} */
const { folder, files } = scope.RELEASE;
const PREFIX = `urlcrack ${scope.registration.scope} `;
const HOLD_MS = 20_000;
/** @type {unknown} Input on its way to the next page that loads. It is only ever in memory. */
let held = null;

/**
 * Stored unpacked, since a later start waits for it. The page starts without it too.
 * @param {Cache} cache
 */
async function storeSnapshot(cache) {
  const response = await fetch(`${folder}/snapshot.bin`);
  const unpacked = await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  await cache.put(`${folder}/snapshot`, new Response(unpacked));
}

/** Nothing is stored until every file has arrived and matched its hash. */
async function install() {
  const fetched = Object.entries(files).map(async ([name, integrity]) => {
    // Many hosts redirect index.html to its folder, and a redirected answer cannot serve a navigation.
    const response = await fetch(name === "index.html" ? "./" : name, { integrity, cache: "no-cache" });
    return { name, response: new Response(await response.blob(), { headers: response.headers }) };
  });
  const responses = await Promise.all(fetched);
  const cache = await caches.open(PREFIX + folder);
  await Promise.all(responses.map(({ name, response }) => cache.put(name, response)));
  await storeSnapshot(cache).catch((error) => console.info("No snapshot:", error));
  await scope.skipWaiting();
}

/** An open page of an older release still loads its own files, so they go only when no such page is left. */
async function dropOldReleases() {
  const isAlone = (await scope.clients.matchAll({ type: "window", includeUncontrolled: true })).length <= 1;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // Caches are listed oldest first, and a newer one may be in the middle of its install.
  const older = names.slice(0, Math.max(names.indexOf(PREFIX + folder), 0));
  if (isAlone) await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.split(/[?#]/)[0].slice(scope.registration.scope.length) || "index.html";
  const own = await caches.match(path, { cacheName: PREFIX + folder });
  return own ?? (await caches.match(request)) ?? fetch(request);
}

/** @param {unknown} input */
async function hold(input) {
  held = input;
  await new Promise((resolve) => setTimeout(resolve, HOLD_MS));
  if (held === input) held = null;
}

/**
 * The redirect keeps the form out of the browser's history, from which a reload would send it again.
 * @param {any} event
 */
async function receiveShare(event) {
  /** @type {Iterable<unknown>} The page says so if there is nothing to read. */
  const form = await event.request.formData().catch(() => []);
  event.waitUntil(hold({ shared: [...form] }));
  return Response.redirect(scope.registration.scope, 303);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
// The page itself never posts, so no POST is passed on to the network, whatever its address.
scope.onfetch = (/** @type {any} */ event) =>
  event.respondWith(event.request.method === "POST" ? receiveShare(event) : answer(event.request));
scope.onmessage = (/** @type {any} */ event) => {
  const { hold: input, version } = event.data;
  event.ports[0].postMessage(version ? folder : held);
  if (version) return;
  held = null;
  // A message without input to hold comes from a page of this release that has just loaded.
  event.waitUntil(input ? hold(input) : dropOldReleases());
};
