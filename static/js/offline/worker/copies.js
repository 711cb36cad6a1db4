/**
 * The service worker's copies: each release's files, and the player's pages.
 * `/sw.js` defines `APP`; game/offline/editions.py marks each page with its edition.
 *
 * @typedef {{release: string, owner: string, look: string}} Edition
 */

const FILES = "freecell-files-";
const PAGES = "freecell-pages-";
const KEPT_AT = "FreeCell-Kept";
const RELEASES_KEPT = 3; // a page that is still open asks for its own release's lazy modules
const HOUR = 36e5;
const DAY = 24 * HOUR;
const FETCH_PATIENCE = 20_000;
const KEPT_SETTINGS = `<script src="${APP.static}js/offline/kept-settings.js"></script>`;
const EVERY_PAGE = [APP.shell, APP.notice, ...APP.pages];

/** @type {Set<string>} Pages known to have changed since they were kept. */
const stale = new Set();
/** @type {(Edition & {asked: number}) | undefined} That of the last page that was asked for. */
let latest;
let refreshing = Promise.resolve();

/** `AbortSignal.timeout`, which Safari 15 lacks. @param {number} milliseconds */
function deadline(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

/** @param {Response} response @returns {Edition | undefined} */
function editionOf(response) {
  const [release, owner, look] = response.headers.get("FreeCell-Edition")?.split(":") ?? [];
  return release ? { release, owner, look } : undefined;
}

/** @param {string} path */
const copyOf = (path) => caches.match(path, { cacheName: PAGES + APP.release }).catch(() => undefined);

/** A page with an attribute on its root, for its script to read, and perhaps more in its head.
 * @param {Response} response @param {string} attribute */
async function marked(response, attribute, head = "") {
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  const text = (await response.text()).replace("<html ", `<html ${attribute} `).replace("</head>", `${head}</head>`);
  return new Response(text, { headers });
}

/** Learn from a page that the server has sent, and keep it if it is one of ours.
 * @param {string} path @param {Response} response @param {number} asked When it was asked for. */
async function receive(path, response, asked) {
  const edition = editionOf(response);
  if (!edition) return;
  if (!latest || asked >= latest.asked) {
    const isNewOwner = edition.owner !== latest?.owner;
    latest = { ...edition, asked };
    if (!edition.look) for (const page of EVERY_PAGE) stale.add(page);
    if (isNewOwner) await forgetAllBut(edition.owner);
  }
  if (!EVERY_PAGE.includes(path) || edition.release !== APP.release || !edition.look) return;
  const copy = await marked(response, `data-kept="${asked}"`, KEPT_SETTINGS);
  copy.headers.set(KEPT_AT, `${asked}`);
  const cache = await caches.open(PAGES + APP.release);
  // A slow answer may belong to a profile that has been deleted since.
  if (!edition.owner || edition.owner === latest.owner) await cache.put(path, copy);
}

/** @param {string} owner */
async function forgetAllBut(owner) {
  for (const name of await caches.keys()) {
    if (!name.startsWith(PAGES)) continue;
    const cache = await caches.open(name);
    for (const key of await cache.keys()) {
      const copy = await cache.match(key);
      const theirs = copy && editionOf(copy)?.owner;
      if (theirs && theirs !== owner) await cache.delete(key);
    }
  }
}

/** @param {string} path */
async function isDue(path) {
  const copy = await copyOf(path);
  if (!copy || stale.has(path) || (latest && editionOf(copy)?.look !== latest.look)) return true;
  const [kept, now] = [Number(copy.headers.get(KEPT_AT)), Date.now()];
  const isFromToday = Math.floor(kept / DAY) === Math.floor(now / DAY);
  if (path === APP.shell) return !isFromToday || now - kept > HOUR; // another device may have played
  return (path === APP.home || path === APP.calendar) && !isFromToday;
}

/** One at a time, which spares the server and lets a dead one be given up at once. */
async function keepPages() {
  for (const path of EVERY_PAGE) {
    if (!(await isDue(path))) continue;
    const asked = Date.now();
    stale.delete(path);
    try {
      const response = await fetch(path, { cache: "no-store", signal: deadline(FETCH_PATIENCE) });
      await receive(path, response, asked);
      if (editionOf(response)?.release === APP.release) continue;
      if (path === APP.shell) throw new Error("the server is failing, or has another release");
      stale.add(path); // one broken page must not cost the player the others
    } catch (error) {
      stale.add(path);
      throw error;
    }
  }
}

async function keepFiles() {
  const cache = await caches.open(FILES + APP.release);
  const held = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  const missing = APP.files.map((name) => APP.static + name).filter((path) => !held.has(path));
  // A proxy's sign-in page must not be kept as one of the files.
  if (missing.length) await cache.addAll(missing.map((path) => new Request(path, { redirect: "error" })));
}

/** A release is taken whole or not at all: until then, the last one's worker goes on. */
async function install() {
  await keepFiles();
  await keepPages();
  if (!(await copyOf(APP.shell))) throw new Error("the table was not kept");
}

async function keepAll() {
  // A worker that has left still hears from its open pages, and must not keep another program's files.
  if (!(await caches.has(FILES + APP.release)) && (await whoAnswers()) !== "freecell") return;
  await keepFiles();
  await keepPages();
}

/** Fetch whatever is missing or out of date. What fails is tried again the next time. */
function refresh() {
  return (refreshing = refreshing.then(keepAll).catch(() => {}));
}

async function forgetOldReleases() {
  const others = (await caches.keys()).filter((name) => !name.endsWith(APP.release));
  const files = others.filter((name) => name.startsWith(FILES)); // the oldest first
  const spent = [...others.filter((name) => name.startsWith(PAGES)), ...files.slice(0, 1 - RELEASES_KEPT)];
  await Promise.all(spent.map((name) => caches.delete(name)));
}
