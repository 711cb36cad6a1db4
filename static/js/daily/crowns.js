/**
 * The player's crowns: those that the page came with (`for_script` in game/daily/summaries.py), and
 * the wins that this browser has stored since. Streaks follow game/daily/crowns.py.
 *
 * @typedef {{image: string, name: string}} Prize
 * @typedef {object} Served
 * @property {string} today
 * @property {[string, string][]} runs The first and the last of each stretch of crowned days.
 * @property {Prize} crown
 * @property {(Prize & {first: number[], last: number[]})[]} seasons From one month and day to another.
 * @property {Record<string, string>} streak Its sentence, for each plural category.
 */

import { byId, madeAt } from "../dom.js";
import * as store from "../sync/store.js";
import { formFor } from "../writing.js";
import { addDays, dayOf, daysFrom } from "./dates.js";

/** @returns {Served} */
export const served = () => JSON.parse(byId("crowns").textContent);

const servedDays = () => served().runs.flatMap(([first, last]) => daysFrom(first, last));

/** The days that were won here, and that the page does not show. */
export function newlyWon() {
  const wins = store.all().filter((game) => game.state.outcome === "won" && store.isNewerThan(game, madeAt));
  const shown = new Set(servedDays());
  return wins.map(dayOf).filter((day) => day && !shown.has(day));
}

export const wonDays = () => new Set([...servedDays(), ...newlyWon()]);

/** @param {Set<string>} won @param {string} last */
function runEndingOn(won, last) {
  let length = 0;
  while (won.has(addDays(last, -length))) length++;
  return length;
}

/** The days in a row that a win of that day makes, on both sides of it. @param {string} day */
export function streakMadeOn(day) {
  const won = wonDays().add(day);
  let last = day;
  while (won.has(addDays(last, 1))) last = addDays(last, 1);
  return runEndingOn(won, last);
}

/** Today does not break it until it is over. @param {Set<string>} won @param {string} today */
export const streakOf = (won, today) => runEndingOn(won, today) || runEndingOn(won, addDays(today, -1));

/** @param {Set<string>} won */
export function longestOf(won) {
  const ends = [...won].filter((day) => !won.has(addDays(day, 1)));
  return Math.max(0, ...ends.map((day) => runEndingOn(won, day)));
}

/** @param {number} days */
export const streakText = (days) => formFor(served().streak, days).replace("%(days)s", `${days}`);

/** A season may span New Year. @param {string} day @returns {Prize | undefined} */
export function seasonOf(day) {
  const date = Number(day.slice(5).replace("-", ""));
  return served().seasons.find(({ first, last }) => {
    const [from, to] = [first, last].map(([month, dayOfMonth]) => 100 * month + dayOfMonth);
    return from <= to ? from <= date && date <= to : from <= date || date <= to;
  });
}

/** @param {string} day */
export const prizeOf = (day) => seasonOf(day) ?? served().crown;
