/**
 * The service worker's answers. Pages come from the server if it answers well and in time, and
 * from copies.js if not. Posts, the script's requests and the admin site pass it by.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PASSED_BY = /^\/(admin\b|static\/|settings\/export|healthz)/;
const TABLE = /^\/((play|new|deal|daily)|(deal|daily|practice)\/[^/]+|games\/[^/]+\/result)\/?$/;
const SOLVING = /^\/(solve\/|games\/(?!.*\/result\/))/;
const PATIENCE = { withCopy: 3000, without: 10_000, solving: 30_000 };
const HANG_UP = 60_000; // dead requests must not use up the browser's few connections

/** The page being opened by way of `/play/`. Its id lasts through the redirects. */
let resuming = "";

worker.addEventListener("install", (event) => event.waitUntil(install().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => {
  event.waitUntil(forgetOldReleases().then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  const changed = { look: EVERY_PAGE, records: [APP.shell, ...APP.pages.filter((path) => !/rules|learn/.test(path))] };
  for (const path of changed[/** @type {"look" | "records"} */ (event.data)] ?? []) stale.add(path);
  event.source?.postMessage(APP.release);
  event.waitUntil(refresh());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (!PASSED_BY.test(url.pathname)) event.respondWith(navigate(event, url));
  } else if (/^\/static\/\w+\/(?!admin\/)/.test(url.pathname)) {
    const kept = caches.match(request, { ignoreVary: true }).catch(() => undefined);
    event.respondWith(kept.then((file) => file ?? fetch(request)));
  }
});

/** @param {FetchEvent} event @param {URL} url */
async function navigate(event, url) {
  if (url.pathname === "/play/") resuming = event.resultingClientId;
  const fromServer = ask(event, url);
  const hasLeft = fromServer.then((response) => !editionOf(response) && leaveIfReplaced()).catch(() => false);
  event.waitUntil(hasLeft); // a late page is still worth keeping, too
  const path = standInFor(url);
  const copy = await copyOf(path);
  const standIn = copy ?? (await copyOf(APP.notice));
  if (!standIn) return fromServer;
  const isSolving = SOLVING.test(url.pathname + url.search);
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

/** The table adds `?offline` to an address that it can't deal by itself. @param {URL} url */
function standInFor({ pathname, searchParams }) {
  if (TABLE.test(pathname) && !searchParams.has("offline")) return APP.shell;
  if (["before", "after", "deal", "from"].some((name) => searchParams.has(name))) return APP.notice; // only a first page is kept
  if (/^\/choose\/?$/.test(pathname)) return "/deals/";
  return APP.pages.find((path) => path === pathname || path === `${pathname}/`) ?? APP.notice;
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
    if (/^\/($|daily\/)/.test(url.pathname)) stale.add(APP.shell); // it must offer what they do
    await receive(url.search ? "" : url.pathname, response.clone(), asked).catch(() => {});
  }
  return resuming && resuming === event.resultingClientId ? marked(response, "data-resumed") : response;
}
