/**
 * The daily deals that this device holds, from game/offline/held_days.py, and which of them is today's.
 *
 * @typedef {object} Daily
 * @property {number} deal
 * @property {{src: string, alt: string}} [prize] Missing if the days were fetched before an upgrade.
 * @property {string} [about] For Home, like the note, so past days have neither.
 * @property {string} [note]
 * @typedef {object} Held
 * @property {Record<string, Daily>} days
 * @property {string} language
 * @property {boolean} complete No coming day is missing.
 * @property {string} today The player's date when the server answered.
 * @property {number} now The server's clock then.
 * @property {number} ahead How far that was ahead of the device's.
 */

import * as storage from "../sync/storage.js";
import * as store from "../sync/store.js";
import { dayOf } from "./dates.js";
import { ownDayAt } from "./midnight.js";

const KEY = "freecell.days";
const FRESH_FOR = 36e5; // the admin may change a deal, and the player the clock
const PAUSE = 2000;

/** @returns {Held | undefined} */
function load() {
  const held = storage.read(KEY);
  return held?.days && held.today && Number.isFinite(held.ahead) ? held : undefined;
}

/** @param {string} day @returns {Daily | undefined} */
export const dealOf = (day) => load()?.days[day];

/** The server's time, if the device's clock has not been changed since they were compared. */
export const serverTime = () => Date.now() + (load()?.ahead ?? 0);

/**
 * The date, as far as it can be told with no server. A clock that points outside the held days is
 * not believed. Then it is the latest day that is known to have come, so that none opens early.
 * @param {number} pageTime The server's clock when it made the page.
 */
export function today(pageTime) {
  const known = ownDayAt(Math.max(pageTime, load()?.now ?? 0));
  // The second is for a wrong clock that has been put right.
  const byClock = [serverTime(), Date.now()].map(ownDayAt).find((day) => day === known || (day > known && dealOf(day)));
  if (byClock) return byClock;
  const played = store.all().map(dayOf).filter(dealOf);
  return [known, ...played].sort().at(-1) ?? known;
}

function isDue() {
  const [held, now] = [load(), serverTime()];
  if (!held?.complete || held.language !== document.documentElement.lang) return true;
  return ownDayAt(now) !== held.today || Math.abs(now - held.now) > FRESH_FOR;
}

/** Fetch the days if they are missing or old. They are incomplete while another device has them published. */
export async function refresh(tries = 5) {
  if (!isDue()) return;
  const answer = await fetch("/offline/days/", { signal: AbortSignal.timeout(60_000) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (!answer?.days) return;
  storage.write(KEY, { ...answer, ahead: answer.now - Date.now() });
  if (!answer.complete && tries > 1) setTimeout(refresh, PAUSE, tries - 1);
}
