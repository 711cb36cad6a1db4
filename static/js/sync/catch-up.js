/**
 * Asks the server whether it still has what it once acknowledged, and sends again what it lacks.
 *
 * @typedef {import("./logs.js").Log & {name: string}} NamedLog
 */

import * as logs from "./logs.js";
import { tell } from "./news.js";
import { sendWhole } from "./outbox.js";
import { csrfToken, parseBoard, postToGame } from "./post.js";
import * as storage from "./storage.js";
import * as store from "./store.js";
import { now } from "./time.js";

const RESET = "freecell.reset";
const MOST_GAMES = 300;
const MOST_EVENTS = 30_000; // about a megabyte, of the five that browsers allow

let isRunning = false;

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
  });
  const headers = { "X-CSRFToken": csrfToken() ?? "" };
  return fetch("/sync/", { method: "POST", body, headers })
    .then((response) => (response.ok && response.headers.has("FreeCell-Time") ? response.json() : undefined))
    .catch(() => undefined);
}

/** Returns whether the server has answered. @param {NamedLog} log */
async function resend({ name, id, start, rival = "", lines }) {
  // A table may be showing it, and the outbox tells tables what has become of their games.
  if (name === id && store.load(id)) return sendWhole(id);
  const whole = { start, rival, version: logs.versionOf(lines), earlier: lines.join(",") };
  const reply = await postToGame("moves", id, { ...whole, events: "[]", now: now() });
  const isHopeless = reply.reason && (reply.status === 400 || reply.status === 413);
  if (!reply.html && !isHopeless) return false;
  logs.remove(name);
  if (reply.status === 200) {
    const board = parseBoard(reply.html);
    const theirs = store.fromBoard(board);
    // A stored game with that id has a log of its own, which must stay in step with it.
    if (!store.load(theirs.id)) logs.adopt({ ...theirs, rival }, board.dataset.log);
  }
  return true;
}

async function run() {
  const recent = recentLogs();
  const answer = await compare(recent, storage.read(RESET));
  if (!answer) return;
  const { reset, cut_off, lacking, erased } = answer;
  if (reset) storage.write(RESET, { reset, cut_off });
  else storage.remove(RESET);
  let hasChanged = answer.was_reset;
  for (const log of lacking.map((place) => recent[place])) {
    if (logs.endOf(log.lines.slice(0, 1)) < erased) {
      logs.remove(log.name);
      if (!store.load(log.id)?.outbox.length) store.remove(log.id);
    } else if (await resend(log)) hasChanged = true;
    else break;
  }
  if (hasChanged) tell("resent", null);
}

export async function catchUp() {
  if (isRunning || document.hidden) return;
  isRunning = true;
  await run().finally(() => (isRunning = false));
}
