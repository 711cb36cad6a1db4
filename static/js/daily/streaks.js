/** Days in a row. The server's figures lack the wins that it has not heard of, so these count them again. */

import { addDays } from "./dates.js";

/** The stretches of consecutive days. @param {string[]} days */
function runsIn(days) {
  /** @type {string[][]} */
  const runs = [];
  for (const day of [...new Set(days)].sort()) {
    if (runs.at(-1)?.at(-1) !== addDays(day, -1)) runs.push([]);
    runs.at(-1)?.push(day);
  }
  return runs;
}

/** On both sides of that day. @param {string[]} won @param {string} day */
export const streakThrough = (won, day) => runsIn(won).find((run) => run.includes(day))?.length ?? 0;

/**
 * Today does not break it until it is over. A later day counts only if the server has crowned it, as
 * for a player who has gone back to an earlier midnight: the device's clock may have run ahead.
 * @param {string[]} won @param {string} today @param {string[]} crowned
 */
export function streakOn(won, today, crowned = []) {
  const soFar = won.filter((day) => day <= today || crowned.includes(day));
  return [-1, 0, 1].map((offset) => streakThrough(soFar, addDays(today, offset))).find(Boolean) ?? 0;
}

/** @param {string[]} won */
export const longestIn = (won) => Math.max(0, ...runsIn(won).map((run) => run.length));
