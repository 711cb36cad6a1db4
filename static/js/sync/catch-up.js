/**
 * Asks the server whether it still has what it once acknowledged, and sends again what it lacks.
 *
 * @typedef {import("./logs.js").Log & {name: string}} NamedLog
 */

import { keepChoice } from "../deals/choice.js";
import * as logs from "./logs.js";
import { tell } from "./news.js";
import { sendWhole } from "./outbox.js";
import { csrfToken, parseBoard, postToGame } from "./post.js";
import * as storage from "./storage.js";
import * as store from "./store.js";
import { now } from "./time.js";

const RESET = "freecell.reset";
const ERASED = "freecell.erased"; // the last erasure whose copies have been dropped here
const RESENDING = "freecell.resending";
const MOST_GAMES = 300;
const MOST_EVENTS = 30_000; // about a megabyte, of the five that browsers allow

let isRunning = false;
/** The page before this one was sending games again, so this one may have been made without them. */
let mayBeStale = Boolean(storage.read(RESENDING));

/** The latest logs, the oldest first. The others are forgotten. @returns {NamedLog[]} */
function recentLogs() {
  const found = storage.names(logs.PREFIX).flatMap((name) => {
    const log = logs.load(name);
    if (!log) logs.remove(name);
    return log ? [{ ...log, name }] : [];
  });
  let events = 0;
  return found
    .sort((a, b) => logs.endOf(b.lines) - logs.endOf(a.lines))
    .filter(({ name, lines }, place) => {
      events += lines.length;
      const isKept = place < MOST_GAMES && events <= MOST_EVENTS;
      if (!isKept) logs.remove(name);
      return isKept && logs.versionOf(lines) > 0;
    })
    .reverse();
}

/** @param {NamedLog[]} recent @param {{reset?: number, cut_off?: number}} [remembered]
 * @returns {Promise<{lacking: number[], erased: number, reset: number, cut_off: number, was_reset: boolean}
 * | undefined>} */
function compare(recent, remembered) {
  const body = new URLSearchParams({
    games: recent.map(({ id, lines }) => `${id}.${logs.lastOf(lines)}`).join(" "),
    reset: `${remembered?.reset ?? 0}`,
    cut_off: `${remembered?.cut_off ?? 0}`,
    heeded: `${Number(storage.read(ERASED)) || 0}`,
  });
  const headers = { "X-CSRFToken": csrfToken() ?? "" };
  return fetch("/sync/", { method: "POST", body, headers })
    .then((response) => (response.ok && response.headers.has("FreeCell-Time") ? response.json() : undefined))
    .catch(() => undefined);
}

/** Returns whether the server has answered, or nothing if it could not read this log, which is then kept.
 * @param {NamedLog} log */
async function resend({ name, id, start, rival = "", lines }) {
  // A table may be showing it, and the outbox tells tables what has become of their games.
  if (name === id && store.load(id)) return sendWhole(id);
  const whole = { start, rival, version: logs.versionOf(lines), earlier: lines.join(",") };
  const reply = await postToGame("moves", id, { ...whole, events: "[]", now: now() });
  if (reply.reason && reply.status === 400) return undefined;
  if (!reply.html && !(reply.reason && reply.status === 413)) return false;
  logs.remove(name);
  if (reply.status === 200) {
    const board = parseBoard(reply.html);
    const theirs = store.fromBoard(board);
    // A stored game with that id has a log of its own, which must stay in step with it.
    if (!store.load(theirs.id)) logs.adopt({ ...theirs, rival }, board.dataset.log);
  }
  return true;
}

/**
 * This device has lost its profile, by "Delete everything" or by being disconnected elsewhere.
 * Only what it has played since stays.
 * @param {number} erased When that was.
 */
function forgetProfile(erased) {
  for (const name of storage.names(logs.PREFIX))
    if (logs.endOf(logs.load(name)?.lines ?? []) < erased) logs.remove(name);
  for (const game of store.withUnbegun()) if (!game.outbox.length && !logs.load(game.id)) store.remove(game.id);
  for (const name of storage.names("freecell."))
    if (!/^(game\.|log\.|time$|days$)/.test(name)) storage.remove(`freecell.${name}`);
  keepChoice({ cells: 4, difficulty: 0, dealt: 0 });
  storage.write(ERASED, erased);
}

async function run() {
  const recent = recentLogs();
  const answer = await compare(recent, storage.read(RESET));
  if (!answer) return;
  const { reset, cut_off, erased } = answer;
  const lacking = answer.lacking.map((place) => recent[place]);
  if (erased) forgetProfile(erased);
  if (reset) storage.write(RESET, { reset, cut_off });
  else storage.remove(RESET);
  let hasResent = false;
  for (const log of lacking.filter(({ name }) => logs.load(name))) {
    storage.write(RESENDING, true);
    const isAnswered = await resend(log);
    if (isAnswered === false) break;
    hasResent ||= Boolean(isAnswered);
  }
  if (!hasResent) storage.remove(RESENDING);
  const hasForgotten = erased > 0 && !storage.isUnstored(ERASED); // unstored, it would be news after every reload
  if (hasResent || hasForgotten || mayBeStale || answer.was_reset) tell("resent", null);
  mayBeStale = false;
}

export async function catchUp() {
  if (isRunning || document.hidden) return;
  isRunning = true;
  await run().finally(() => (isRunning = false));
}
