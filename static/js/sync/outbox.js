/**
 * Empties the stored outboxes: one request at a time, from one tab, the oldest game first.
 * Being offline is only a longer wait, and so is a busy server's pace. news.js lists what it tells the page.
 *
 * @import { Reply } from "./post.js"
 * @import { Game } from "./store.js"
 */

import * as logs from "./logs.js";
import { hearOtherTabs, tell, tellEveryTab } from "./news.js";
import { parseBoard, plugIntoHtmx, postEvents, postOnLeaving } from "./post.js";
import * as store from "./store.js";

const BATCH = 500;
const LONGEST_PAUSE = 5;

const sender = {
  /** @type {Promise<void> | null} */
  running: null,
  isWanted: false,
  failures: 0,
  retryTimer: 0,
  restUntil: 0,
  /** Whether the server's last answer asked for moves to be gathered, and until when. */
  isBusy: false,
  gatherUntil: 0,
  turnTimer: 0,
};

/** The ids of games that do not fit the server's. A page that is left meanwhile finds that out again. */
const toSendWhole = new Set();

/** Call it once on a page. @param {() => Promise<boolean>} [hasHtmx] For a page that fetches htmx late. */
export function startOutbox(hasHtmx) {
  plugIntoHtmx(hasHtmx);
  hearOtherTabs();
  addEventListener("online", flush);
  document.addEventListener("visibilitychange", () => (sender.isBusy || !document.hidden) && flush());
  addEventListener("pagehide", () => {
    const [game] = store.all();
    if (sender.isBusy && game?.outbox.length) postOnLeaving(game, { events: store.unsent(game).slice(0, BATCH) });
  });
}

export const isServerBusy = () => sender.isBusy;

/** Whether moves are only waiting their turn. */
export const isGathering = () => performance.now() < sender.gatherUntil;

/** For moves in mid-game: send them now, or when the server has said. */
export async function flushInTurn() {
  await sender.running;
  clearTimeout(sender.turnTimer);
  const mayWait = isGathering() && !document.hidden && !store.hasUnstoredMoves();
  if (mayWait) sender.turnTimer = setTimeout(flush, sender.gatherUntil - performance.now());
  else flush();
}

/** Whether it has something to tell the server. @param {Game} game */
export const isWaiting = (game) => Boolean(store.unsent(game).length || toSendWhole.has(game.id));

/** Send at once. Resolves once all is sent, or an attempt has failed. @returns {Promise<void>} */
export function flush() {
  if (Date.now() < sender.restUntil || !store.withUnbegun().some(isWaiting)) return Promise.resolve();
  // A move may come after the last look at the store, but before the lock has been let go.
  sender.isWanted = true;
  sender.running ??= withLock(drain).finally(() => {
    sender.running = null;
    return sender.isWanted && flush();
  });
  return sender.running;
}

/** Locks need a secure page and storage, and a sleeping tab may sit on one. Without the lock two
 * tabs may both send, which is harmless.
 * @param {() => Promise<void>} work */
async function withLock(work) {
  if (document.hidden) return work(); // Firefox would grant it to a page that it has frozen for the Back button
  let started = false;
  const start = () => {
    started = true;
    return work();
  };
  try {
    await navigator.locks.request("freecell.outbox", { signal: AbortSignal.timeout(3000) }, start);
  } catch (error) {
    if (started) throw error;
    await work();
  }
}

async function drain() {
  const passedOver = new Set(); // they stay stored for the next attempt, and hold up no other game
  const hadTurn = new Set(); // their later moves wait for the next
  let size = BATCH;
  for (;;) {
    if (sender.isWanted) hadTurn.clear();
    sender.isWanted = false;
    const game = store.withUnbegun().findLast((g) => isWaiting(g) && !passedOver.has(g.id) && !hadTurn.has(g.id));
    if (!game) return;
    const events = store.unsent(game).slice(0, size);
    const batch = { events, isWhole: toSendWhole.has(game.id) };
    sender.gatherUntil = 0;
    if (sender.isBusy) tell("sending", null);
    const reply = await postEvents("moves", game, batch, (board) => takeReply(game, batch, board));
    if (reply.html) {
      sender.failures = 0;
      if (reply.pace && reply.status === 200 && events.length < size) hadTurn.add(game.id);
    } else if (reply.status === 413 && events.length > 1) {
      size = events.length >> 1;
    } else if (reply.status === 413 || (reply.status === 400 && reply.reason)) {
      passedOver.add(game.id);
      tell("failed", reply);
    } else {
      return retryLater(game, reply);
    }
  }
}

/** @param {Game} sent @param {{events: Game["outbox"], isWhole: boolean}} batch @param {Reply} reply */
function takeReply(sent, { events, isWhole }, reply) {
  Object.assign(sender, { isBusy: reply.pace > 0, gatherUntil: performance.now() + 1000 * reply.pace });
  if (reply.status === 200 && isWhole) recover(sent, events, reply.html);
  else if (reply.status === 200) acknowledge(sent, events);
  else if (!hasMovedOn(sent)) (isWhole ? giveWay : resolve)(sent.id, reply);
}

/** Another tab may have sent more of it first, which looks like a refusal. Sending again will tell.
 * @param {Game} sent */
function hasMovedOn(sent) {
  const game = store.load(sent.id);
  return game?.state.version !== sent.state.version || game.outbox.length !== sent.outbox.length;
}

/** What is stored of a game, less the events that the server has taken.
 * @param {Game} sent @param {Game["outbox"]} events */
function remainder(sent, events) {
  const game = store.load(sent.id);
  const ids = new Set(events.map((event) => event.id));
  const outbox = game?.outbox.filter((event) => !ids.has(event.id)) ?? [];
  const hints = game?.hints?.filter((event) => !ids.has(event.id));
  return game && { ...game, outbox, hints, synced: Date.now() };
}

/** @param {Game} sent @param {Game["outbox"]} events */
function acknowledge(sent, events) {
  const game = remainder(sent, events);
  if (!game) return;
  store.save(game);
  tell("saved", { id: game.id });
}

/** Put the server's game and log in the place of ours, unless it has not begun or has moves waiting here.
 * @param {string} id @param {Game} game @param {HTMLElement} board */
function replace(id, game, board) {
  toSendWhole.delete(id);
  store.remove(id);
  logs.remove(id);
  if (!game.state.version || store.load(game.id)?.outbox.length) return;
  store.save(game);
  logs.adopt(game, board.dataset.log);
}

/** The server has taken a game that was sent whole. @param {Game} sent @param {Game["outbox"]} events @param {string} html */
function recover(sent, events, html) {
  const ours = remainder(sent, events);
  if (!ours) return;
  const board = parseBoard(html);
  const theirs = store.fromBoard(board);
  const game = { ...ours, ...theirs, outbox: ours.outbox, origin: undefined };
  if (ours.outbox.length || ours.state.version === theirs.state.version) game.state = ours.state;
  replace(sent.id, game, board);
  tellEveryTab("recovered", { id: sent.id, game });
}

/** The server would not take some events. If its game went another way, or it has lost some of
 * ours, it is sent the whole of ours, and decides what to keep.
 * @param {string} id @param {Reply} reply */
export function resolve(id, reply) {
  if (reply.status === 409 && store.load(id)) sendWhole(id);
  else giveWay(id, reply);
}

/** Returns whether the server has answered. @param {string} id A stored game's. */
export async function sendWhole(id) {
  toSendWhole.add(id);
  await flush();
  return !toSendWhole.has(id);
}

/** @param {string} id @param {Reply} reply */
function giveWay(id, { html }) {
  const ours = store.load(id);
  const board = parseBoard(html);
  const game = { ...store.fromBoard(board), touched: ours?.touched };
  const isGone = !game.state.version;
  replace(id, game, board);
  const wasGivenUp = ours?.outbox.length === 1 && ours.state.outcome === "given-up";
  tellEveryTab("refused", { id, game, message: board.dataset.message ?? "", isGone, wasGivenUp });
}

/** @param {Game} game @param {Reply} reply */
function retryLater(game, reply) {
  // Any table sets the cookies afresh, if the browser takes cookies at all.
  if (reply.status === 403 && reply.time) fetch(game.url).catch(() => {});
  const pause = 1000 * Math.max(reply.wait, Math.min(2 ** sender.failures++ / 2, LONGEST_PAUSE));
  sender.restUntil = reply.wait ? Date.now() + pause - 100 : 0;
  sender.isWanted = false;
  clearTimeout(sender.retryTimer);
  sender.retryTimer = setTimeout(flush, pause);
  tell("failed", reply);
}
