/**
 * Starts the service worker, tells it when its copies are out of date, and notices when the server
 * is back. Every page imports this once it has loaded.
 */

import { keepZone } from "../daily/midnight.js";
import { on, tell } from "../sync/news.js";
import { flush, isServerBusy } from "../sync/outbox.js";
import * as storage from "../sync/storage.js";
import * as store from "../sync/store.js";
import { isSignedOut, showConnection, testConnection } from "./connection.js";

const LOOK_AGAIN = 5 * 60_000; // for a new day or a new release
const PROBE = 5000;
const OUTDATED = "freecell.outdated"; // a game has ended since the pages were kept

const root = document.documentElement;
/** Missing over plain HTTP, where an open page still plays on through an outage. */
const workers = navigator.serviceWorker;
let probing = false;

/** @param {"" | "look" | "records" | "ordinary game"} [changed] */
const refresh = (changed = "") => workers?.ready.then(({ active }) => active?.postMessage({ changed }));

/** A first visit has nothing to compare, and is spared the module. Statistics is where a reset leads. */
function catchUp() {
  const remembers = storage.names("freecell.").some((name) => /^(log\.|reset$|settings$)/.test(name));
  const showsChoice = document.querySelector("main.home") && document.cookie.includes("freecell_choice="); // which a deletion clears
  if (remembers || showsChoice || location.pathname === "/statistics/") import("../sync/catch-up.js").then((m) => m.catchUp(), () => {});
}

/** Only where the worker can open a table for them, and once it has all else that it needs. */
const holdDays = () => workers?.ready.then(() => import("../daily/held.js")).then((m) => m.refresh(), () => {});

const settings = () => import("./settings.js");

/** Most players have changed none on this device, and are spared the module. */
function sendSettings() {
  if (storage.read("freecell.settings")) settings().then((m) => (m.show(), m.send()), () => {});
}

/** Likewise the results of puzzles and drills. */
function sendResults() {
  if (storage.read("freecell.results")) import("../train/results.js").then((m) => m.send(), () => {});
}

/** The device may have travelled, or another may have changed the setting. */
function followZone() {
  if (keepZone()) tell("midnight", null);
}

on("midnight", () => {
  refresh("look");
  holdDays();
  const isUnbegun = document.getElementById("board")?.dataset.version === "0";
  if (isUnbegun && location.pathname.endsWith("/daily/")) location.reload();
});

function matchBars() {
  const colour = getComputedStyle(root).getPropertyValue("--felt-deep");
  document.querySelector('[name="theme-color"]')?.setAttribute("content", colour);
}

async function register() {
  flush().then(catchUp);
  await workers?.register("/sw.js").catch(() => {});
  refresh();
  holdDays();
}

function lookAgain() {
  if (document.hidden) return;
  followZone();
  flush().then(catchUp);
  sendSettings();
  sendResults();
  workers?.getRegistration().then((registration) => registration?.update()).catch(() => {});
  refresh();
  holdDays();
}

/** With nothing in the outbox, no other request would find out. */
async function probe() {
  if (probing || document.hidden || !("offline" in root.dataset || isSignedOut())) return;
  probing = true;
  const connection = await testConnection();
  probing = false;
  if (connection === "signed-out") showConnection(connection);
  if (connection !== "up") return;
  // A proxy may let a visitor look but not post, so moves that are waiting have the last word.
  if (!(isSignedOut() && store.countUnsent())) showConnection(connection);
  sendSettings();
  sendResults();
  flush().then(() => (refresh(), catchUp(), holdDays()));
}

/** Firefox would ask the player. The others decide for themselves. */
function askToPersist() {
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
}

document.addEventListener("freecell:saved", (event) => {
  const game = store.load(/** @type {CustomEvent} */ (event).detail.id);
  const hasEnded = game && !store.isOpen(game);
  if (hasEnded && game.start.startsWith("day:")) return void flush().then(() => (refresh("records"), catchUp()));
  // Fetching the pages again costs a server more than the whole game did, so a busy one is spared.
  if (hasEnded) storage.write(OUTDATED, true);
  if (isServerBusy() || !storage.read(OUTDATED)) return;
  storage.remove(OUTDATED);
  flush().then(() => (refresh("ordinary game"), catchUp()));
});
document.addEventListener("freecell:saved", askToPersist, { once: true });
for (const name of ["refused", "recovered", "resent"]) document.addEventListener(`freecell:${name}`, () => refresh("records"));
document.addEventListener("freecell:preferences", () => refresh("look"));
new MutationObserver(matchBars).observe(root, { attributeFilter: ["data-theme"] });

// With no worker, the win box could not fetch its script once the connection has gone.
if (document.getElementById("early-crown")) import("./crown.js").catch(() => {});

new MutationObserver(keepZone).observe(root, { attributeFilter: ["data-midnight"] });
followZone();
if ("kept" in root.dataset) matchBars();
sendSettings();
sendResults();
setInterval(probe, PROBE);
setInterval(lookAgain, LOOK_AGAIN);
addEventListener("online", probe);
addEventListener("offline", () => showConnection("down"));
document.addEventListener("visibilitychange", () => (probe(), lookAgain()));
if ("requestIdleCallback" in globalThis) requestIdleCallback(register, { timeout: 1000 });
else setTimeout(register, 300);
