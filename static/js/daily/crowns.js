/**
 * The player's crowns: those that the page came with (`for_script` in game/daily/summaries.py), and
 * the wins that this browser has stored since.
 *
 * @typedef {object} Served
 * @property {string} today
 * @property {number} now The server's clock.
 * @property {[string, string][]} runs The first and the last of each stretch of crowned days.
 * @property {Record<string, string>} streak Its sentence, for each plural category.
 */

import { byId, madeAt } from "../dom.js";
import * as store from "../sync/store.js";
import { formFor } from "../writing.js";
import { addDays, DAY, dayOf } from "./dates.js";
import * as held from "./held.js";

/** @returns {Served} */
export const served = () => JSON.parse(byId("crowns").textContent);

/** @param {string} first @param {string} last */
const daysFrom = (first, last) =>
  Array.from({ length: (Date.parse(last) - Date.parse(first)) / DAY + 1 }, (_, count) => addDays(first, count));

export const servedDays = () => served().runs.flatMap(([first, last]) => daysFrom(first, last));

/** The days that were won here, and that the page does not show. */
export function newlyWon() {
  const wins = store.all().filter((game) => game.state.outcome === "won" && store.isNewerThan(game, madeAt));
  const shown = new Set(servedDays());
  return wins.map(dayOf).filter((day) => day && !shown.has(day));
}

export const wonDays = () => [...servedDays(), ...newlyWon()];

/** Empty for none. @param {number} days */
export const streakText = (days) => (days ? formFor(served().streak, days).replace("%(days)s", `${days}`) : "");

/** Its picture, or a tick if this device has not been told what that day earns. @param {string} day */
export function prizeOf(day) {
  const prize = held.dealOf(day)?.prize;
  return prize ? Object.assign(new Image(28, 28), prize) : "✓ ";
}
