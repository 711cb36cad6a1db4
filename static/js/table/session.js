/**
 * The game on the table. A deed changes it at once and joins its outbox; the server's board is
 * morphed in only when the outbox is empty, so no card ever snaps back.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import { flush } from "../sync/outbox.js";
import * as store from "../sync/store.js";
import { now } from "../sync/time.js";
import * as clock from "./clock.js";
import { board, byId, settings, sound } from "./dom.js";
import { apply } from "./history.js";
import { unpack } from "./packing.js";
import * as view from "./view.js";
import { announce, describe, refuse, say, show } from "./words.js";

const PATIENCE = 1500; // before a slow save is worth a mark

/** @type {Game} */
let game;
let asking = 0;
let slow = 0;
let lastReason = "";

/** Fires `change` when cards have moved, `board` when the server's has been morphed in, and
 * `stale` when the server's should be fetched. */
export const events = new EventTarget();
/** @param {string} name */
const emit = (name) => events.dispatchEvent(new Event(name));

export const current = () => game;
/** With what the outbox has made of it, which the table may not have heard yet. */
export const stored = () => store.load(game.id) ?? game;
export const position = () => unpack(game.state.position);
export const isOpen = () => store.isOpen(game);

/** Take a game as the table's. @param {Game} next @param {boolean} [drawn] It is showing already. */
export function use(next, drawn = false) {
  game = next;
  if (drawn) view.showControls(game);
  else view.showGame(game);
  settle();
  emit("change");
}

/** Bring the clock, the address and the unsaved mark up to the game. */
function settle() {
  clock.set(game.state.clock, isOpen() && game.state.version > 0);
  const url = new URL(game.url, location.href);
  if (game.rival) url.searchParams.set("challenge", game.rival);
  const isNamed = location.search.includes(`game=${game.id}`);
  if (isNamed || /won|shown/.test(game.state.outcome)) url.searchParams.set("game", game.id);
  // `/daily/` stays as it is, so that a reload after midnight gives the new day.
  const isToday = location.pathname === "/daily/" && url.pathname.startsWith("/daily/") && !url.search;
  if (url.href !== location.href && !(isToday && !game.state.version)) history.replaceState(null, "", url);
  showPending();
}

/** Count requests that carry a hint among the events not yet saved. @param {number} change */
export function countAsking(change) {
  asking += change;
  showPending();
}

function showPending() {
  const pending = store.all().reduce((sum, { outbox }) => sum + outbox.length, 0);
  board.dataset.pending = `${pending + asking}`;
  if (pending) {
    slow ||= setTimeout(() => showUnsaved(true), PATIENCE);
    if (!byId("unsaved").hidden) showUnsaved(true);
  } else {
    clearTimeout(slow);
    [slow, lastReason] = [0, ""];
    showUnsaved(false);
  }
}

/** @param {boolean} isUnsaved */
function showUnsaved(isUnsaved) {
  byId("unsaved").hidden = !isUnsaved;
  byId("unstored").hidden = !isUnsaved || !store.hasUnstoredMoves();
}

/** @param {Game} game */
const gist = ({ state }) => state.version + state.position + state.outcome;

/** Catch up with what another tab has stored. Returns whether the cards had to move. */
function catchUp() {
  const stored = store.load(game.id);
  if (!stored) return false;
  // Storage is not atomic between tabs: an acknowledgement there can overwrite a move made here.
  const lost = game.state.version - stored.state.version;
  if (lost > 0 && lost <= game.outbox.length && stored.state.outcome === "open") {
    store.save(game);
    flush();
    return false;
  }
  const wasBehind = gist(stored) !== gist(game);
  game = stored;
  if (wasBehind) {
    view.showChange(game);
    settle();
    emit("change");
  }
  return wasBehind;
}

/** @param {string} kind @param {object} [details] @returns {import("./history.js").Event} */
export const stamp = (kind, details) => ({
  id: store.newId(),
  kind,
  at: now(),
  clock: clock.read(),
  auto: settings.home !== "hand",
  ...details,
});

/** Do something to the game. Returns whether it was done.
 * @param {string} kind @param {{move?: string, steps?: number, auto?: boolean}} [details]
 * @param {number} [times] */
export function act(kind, details, times = 1) {
  if (catchUp()) return false;
  const [shifts, isFirst] = [[], !game.state.version];
  for (let count = 0; count < times; count++) {
    const event = stamp(kind, details);
    const change = apply(game.state, event);
    if ("refusal" in change) return refuse(change), false;
    game = { ...game, state: { ...change.state, clock: event.clock }, outbox: [...game.outbox, event], touched: event.at };
    shifts.push(...change.shifts);
  }
  if (isFirst) giveUpWarnedOf(game.outbox[0]);
  store.save(game);
  if (shifts.length) {
    if (kind !== "show-me") show("");
    announce(times > 1 ? say("atStart") : describe(kind, shifts));
    view.showChange(game, shifts, kind);
    shifts.slice(0, /undo|back/.test(kind) ? 1 : 12).forEach(({ target }, turn) => {
      sound(target === "h" ? "home" : "move", 90 * turn);
    });
  }
  settle();
  emit("change");
  flush();
  return true;
}

/** The first move gives up the game that the table warned of, if that stands as it did then. The
 * server does the same for a game that this browser does not hold.
 * @param {import("./history.js").Event} move */
function giveUpWarnedOf(move) {
  const [id, version] = (game.replaces ?? "").split(".");
  const named = store.load(id);
  if (!named || !store.isOpen(named) || `${named.state.version}` !== version) return;
  const event = { ...stamp("give-up"), at: move.at - 1, clock: named.state.clock };
  const state = { ...named.state, version: named.state.version + 1, outcome: "given-up" };
  store.save({ ...named, state, outbox: [...named.outbox, event], touched: event.at });
}

/** Change what is stored of the game, other than by a move. @param {Partial<Game>} changes */
export function amend(changes) {
  catchUp();
  game = { ...game, ...changes };
  if (game.state.version) store.save(game);
}

/** @param {string} html @param {boolean} [asked] */
export function accept(html, asked) {
  // The server may not have heard yet that another tab gave this game up.
  if (game.state.outcome === "given-up") return;
  view.morph(html, asked);
  if (board.dataset.leftover && !game.leftover) amend({ leftover: true });
  view.showControls(game);
  emit("board");
}

/** The address may be that of a form's result, which a reload would send again. */
const loadAgain = () => location.replace(location.pathname + location.search);

function keepClock() {
  if (!store.load(game.id) || catchUp() || !isOpen()) return;
  amend({ state: { ...game.state, clock: Math.max(game.state.clock, clock.read()) } });
}

/** @param {string} name @param {(detail: any) => void} listener */
const on = (name, listener) =>
  document.addEventListener(`freecell:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** Follow the outbox and other tabs. */
export function listen() {
  on("saved", ({ id, html }) => {
    if (id === game.id && !catchUp() && !game.outbox.length && !game.quiet) accept(html);
    showPending();
  });
  on("refused", ({ id, html, game: theirs, message, isGone, wasGivenUp }) => {
    // A restart that came too late gives way to the game that it would have ended.
    const isOurs = id === game.id || (wasGivenUp && theirs.start === game.start && store.isOpen(theirs) && !game.state.version);
    if (isOurs) {
      use(theirs);
      accept(html);
    }
    show(isOurs || isGone ? message : say(wasGivenUp ? "notGivenUp" : "yielded"), true);
    showPending();
  });
  on("recovered", ({ id, html, game: kept }) => {
    if (id === game.id) {
      const isSame = gist(kept) === gist(game);
      if (!isSame && kept.state.version > game.state.version) show(say("diverged"), true);
      use(kept, isSame);
      if (!catchUp() && !game.outbox.length) accept(html);
    }
    if (kept.id !== id && !kept.leftover) show(say(store.isOpen(kept) ? "bothKept" : "keptApart"), true);
    showPending();
  });
  on("failed", ({ reason }) => {
    showPending();
    showUnsaved(board.dataset.pending !== "0");
    if (reason && reason !== lastReason) show((lastReason = reason));
  });
  store.watch(onOtherTab);
  // Back from Settings, a page that the browser kept would have the old ones.
  addEventListener("pageshow", ({ persisted }) => persisted && loadAgain());
  addEventListener("pagehide", keepClock);
  document.addEventListener("visibilitychange", () => (document.hidden ? keepClock() : onOtherTab(game.id)));
}

/** @param {string} id */
function onOtherTab(id) {
  const theirs = store.load(id);
  const wasWaiting = game.outbox.length;
  // Another tab has begun the deal that this one was only showing, or has dealt it again.
  const takesOver = theirs?.start === game.start && store.isOpen(theirs) && id !== game.id;
  if (takesOver && (!game.state.version || game.state.outcome === "given-up")) use(theirs);
  const moved = catchUp();
  if (isOpen() && game.state.clock > clock.read()) settle();
  showPending();
  if ((moved || wasWaiting) && !game.outbox.length) emit("stale");
}
