/**
 * The service worker's answers. Pages come from the server if it answers well and in time, and
 * from copies.js if not. Posts, the script's requests and the admin site pass it by.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PATIENCE = { withCopy: 3000, without: 10_000, solving: 30_000 };
const HANG_UP = 60_000; // dead requests must not use up the browser's few connections

/** The page being opened by way of `/play/`. Its id lasts through the redirects. */
let resuming = "";

worker.addEventListener("install", (event) => event.waitUntil(install().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  const changed = { look: EVERY_PAGE, records: [...APP.records, APP.calendar], "ordinary game": APP.records };
  for (const path of changed[/** @type {keyof typeof changed} */ (event.data.changed)] ?? []) stale.add(path);
  // A table of 1.1.0 or earlier speaks in bare words. It can't save, and does not reload by itself.
  const page = /** @type {WindowClient} */ (event.source);
  if (typeof event.data === "string" && standInFor(new URL(page.url)) === APP.shell) page.navigate(APP.resume);
  event.waitUntil(refresh());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (!APP.passedBy.some((start) => url.pathname.startsWith(start))) event.respondWith(navigate(event, url));
  } else if (/^\/static\/\w+\/(?!admin\/)/.test(url.pathname)) {
    const kept = caches.match(request, { ignoreVary: true }).catch(() => undefined);
    event.respondWith(kept.then((file) => file ?? fetch(request)));
  }
});

/** @param {FetchEvent} event @param {URL} url */
async function navigate(event, url) {
  if (url.pathname === APP.resume) resuming = event.resultingClientId;
  const fromServer = ask(event, url);
  const hasLeft = fromServer.then((response) => !editionOf(response) && leaveIfReplaced()).catch(() => false);
  event.waitUntil(hasLeft); // a late page is still worth keeping, too
  const path = standInFor(url);
  const copy = await copyOf(path);
  const standIn = copy ?? (await copyOf(APP.notice));
  if (!standIn) return fromServer;
  const isSolving = APP.solving.some((pattern) => url.pathname.match(pattern));
  const patience = PATIENCE[isSolving ? "solving" : copy && path !== APP.notice ? "withCopy" : "without"];
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, patience));
  const usable = fromServer.then(async (response) => (response.status < 500 || (await hasLeft) ? response : undefined));
  const response = await Promise.race([usable.catch(() => undefined), timeout]);
  if (!response) event.waitUntil(hasLeft.then((isGone) => isGone && reload(event.resultingClientId)));
  return response ?? standIn;
}

/** Take back a copy that stood in for what turned out to be another program's page. @param {string} id */
async function reload(id) {
  const page = await worker.clients.get(id);
  if (page instanceof WindowClient) await page.navigate(page.url).catch(() => {});
}

/** A copy adds `?offline` to an address that it can't show by itself. @param {URL} url */
function standInFor({ pathname, searchParams }) {
  const [, path = APP.notice] = Object.entries(APP.standIns).find(([pattern]) => pathname.match(pattern)) ?? [];
  const paging = path === APP.shell ? [] : ["before", "after", "deal", "from"]; // only a first page is kept
  return ["offline", ...paging].some((name) => searchParams.has(name)) ? APP.notice : path;
}

/** The server's whole answer, since a connection may also hang half-way through a page.
 * @param {FetchEvent} event @param {URL} url */
async function ask(event, url) {
  const asked = Date.now();
  const response = await fetch(event.request, { signal: deadline(HANG_UP) });
  if (!editionOf(response)) return response;
  await response.clone().arrayBuffer();
  // Going back takes a page from the browser's cache, however old, and whoever's it was.
  if (!/force-cache|only-if-cached/.test(event.request.cache)) {
    if (APP.offersGames.some((pattern) => url.pathname.match(pattern))) stale.add(APP.shell);
    if (standInFor(url) === APP.calendar) stale.add(APP.calendar); // another device may have won a day
    await receive(url.search ? "" : url.pathname, response.clone(), asked).catch(() => {});
  }
  return resuming && resuming === event.resultingClientId ? marked(response, "data-resumed") : response;
}
