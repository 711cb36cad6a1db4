/**
 * Which game Continue opens, as `to_continue` in game/play/unfinished.py decides it.
 *
 * @import { Game } from "../sync/store.js"
 */

import { dayOf } from "../daily/dates.js";

/**
 * The last played, but no earlier day's while today's deal is still to be won.
 * @param {Game[]} unfinished The last played first. @param {string} today @param {boolean} isTodayWon
 */
export const toContinue = (unfinished, today, isTodayWon) =>
  unfinished.find((game) => isTodayWon || (dayOf(game) || today) >= today);
