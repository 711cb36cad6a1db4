/**
 * The results of puzzles and drills. Each waits in storage until the server has it, which may be
 * told twice. The level is the server's, with the waiting results applied.
 *
 * @typedef {{moves: number, seed: number, first_try: boolean, solved: boolean, isRepeat: boolean}} PuzzleResult
 * @typedef {{deal: number, position: string, passed: boolean}} DrillResult
 * @typedef {(PuzzleResult | DrillResult) & {at: number}} Waiting
 */

import { csrfToken } from "../sync/post.js";
import * as storage from "../sync/storage.js";
import { now } from "../sync/time.js";
import { levelAfter } from "./level.js";

const WAITING = "freecell.results";
const LEVEL = "freecell.level";
const AT_ONCE = 200;

/** @type {Promise<void>} */
let sending = Promise.resolve();

/** @returns {Waiting[]} */
const waiting = () => [storage.read(WAITING)].flat().filter((each) => each?.at);

export const waitingPuzzles = () => waiting().filter((each) => "seed" in each);

/** @param {number} level @param {number} at When the server said so, by this device's clock. */
export function hearLevel(level, at) {
  const heard = storage.read(LEVEL)?.at;
  if (!(at < heard && heard <= Date.now())) storage.write(LEVEL, { level, at });
}

export const currentLevel = () =>
  waitingPuzzles()
    .filter((each) => !each.isRepeat)
    .reduce((level, each) => levelAfter(level, each.moves, each.first_try), Number(storage.read(LEVEL)?.level) || 1);

/** @param {PuzzleResult | DrillResult} result */
export function note(result) {
  storage.write(WAITING, [...waiting(), { ...result, at: now() }]);
  send();
}

/** Resolves once all are sent, or an attempt has failed. */
export function send() {
  sending = sending.then(sendAll).catch(() => {});
  return sending;
}

/** @returns {Promise<void>} */
async function sendAll() {
  const some = waiting().slice(0, AT_ONCE);
  if (!some.length) return;
  const body = new URLSearchParams({
    now: `${now()}`,
    puzzles: JSON.stringify(some.filter((each) => "seed" in each)),
    drills: JSON.stringify(some.filter((each) => "deal" in each)),
  });
  const headers = { "X-CSRFToken": csrfToken() ?? "", "HX-Request": "true" };
  const response = await fetch("/train/results/", {
    method: "POST",
    body,
    headers,
    signal: AbortSignal.timeout(10_000),
  });
  // What the server can't read now, it never will.
  if (!response.headers.has("FreeCell-Time") || !(response.ok || response.status === 400)) return;
  if (response.ok) hearLevel((await response.json()).level, Date.now());
  const rest = waiting().filter(({ at }) => !some.some((each) => each.at === at));
  if (rest.length) storage.write(WAITING, rest);
  else storage.remove(WAITING);
  return sendAll();
}
