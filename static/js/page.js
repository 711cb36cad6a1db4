/** What every page but the table does: send the moves that are waiting, and say when it can't. */

import "./going-back.js";
import "./baseline.js";
import "./drifting-taps.js";
import "./way-back.js";
import { isReload } from "./dom.js";
import { guardFragments } from "./fragments.js";
import { onlyIfReachable } from "./offline/connection.js";
import { on } from "./sync/news.js";
import { flush, startOutbox } from "./sync/outbox.js";
import * as store from "./sync/store.js";

const COUNTS_GAMES = /^\/(statistics|achievements|calendar)\//;

const root = document.documentElement;
const news = /** @type {HTMLElement} */ (document.getElementById("sync-news"));
const status = /** @type {HTMLElement} */ (document.getElementById("offline-news"));

const isOffline = () => "offline" in root.dataset;

/** @param {HTMLElement} note @param {string} [text] */
function report(note, text = "") {
  note.hidden = !text;
  if (note.textContent !== text) note.textContent = text;
}

function showStatus() {
  const { offline, unsaved } = status.dataset;
  const isWaiting = store.all().some(({ outbox }) => outbox.length);
  report(status, !isOffline() ? "" : isWaiting ? `${offline} ${unsaved}` : offline);
}

/** Load a page of figures again once the outbox is empty, unless that would wipe some news. */
async function recount() {
  if (!COUNTS_GAMES.test(location.pathname)) return;
  await flush();
  if (news.hidden && !isOffline()) location.reload();
}

on("recovered", ({ id, game }) => {
  if (game.id !== id && !game.leftover) report(news, store.isOpen(game) ? news.dataset.bothKept : news.dataset.keptApart);
  else if (!store.isOpen(game)) recount();
});
on("resent", () => (document.querySelector("main.home") && news.hidden ? location.reload() : recount()));
on("refused", ({ message, isGone, wasGivenUp }) => {
  report(news, isGone ? message : wasGivenUp ? news.dataset.notGivenUp : news.dataset.diverged);
});
on("failed", ({ status: code, reason }) => code === 400 && report(news, reason));
// The page was made before the server had counted this game.
on("saved", ({ id }) => {
  const game = store.load(id);
  if (game && !store.isOpen(game)) recount();
});

function sayConnectionNeeded() {
  report(status, status.dataset.needed);
  status.scrollIntoView({ block: "nearest" });
}

/** A form would end on the browser's own error page, which an installed app has no way back from.
 * @param {SubmitEvent} event */
function guardForm(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const mayBeOffline = isOffline() || (navigator.serviceWorker?.controller && event.submitter);
  if (form.method === "post" && mayBeOffline) onlyIfReachable(event, event.submitter ?? form, sayConnectionNeeded);
}

/** The page that this one replaced may have heard of a saved game while this one was being made.
 * It looks only once, so that no clock can make it loop. */
function recountIfOvertaken() {
  const isSince = ({ synced = 0 }) => performance.timeOrigin < synced && synced <= Date.now();
  if (!isReload() && store.all().some((game) => !store.isOpen(game) && isSince(game))) recount();
}

/** Figures from a copy must not pass for today's. Only once, since the server may just be slow. */
async function leaveCopy() {
  if ("kept" in root.dataset && !isReload() && !isOffline()) await recount();
}

new MutationObserver(() => (showStatus(), leaveCopy())).observe(root, { attributeFilter: ["data-offline"] });
root.toggleAttribute("data-offline", "kept" in root.dataset);
addEventListener("load", () => import("./offline/keep.js").catch(() => {}));
document.addEventListener("submit", guardForm, true);
startOutbox();
guardFragments(document);
flush();
recountIfOvertaken();

document.querySelector(".languages")?.addEventListener("toggle", ({ target }) => {
  if (target instanceof HTMLDetailsElement && target.open) target.scrollIntoView();
});
