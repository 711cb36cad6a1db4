/**
 * Playing the deals in order, as in game/deals/series.py.
 *
 * @import { Game } from "../sync/store.js"
 */

import { IMPOSSIBLE, LAST_DEAL } from "../engine/rules.js";
import * as store from "../sync/store.js";

/** @param {Game} game */
const numberOf = (game) => Number(game.start.match(/^deal:(\d+):4$/)?.[1]);

/** @param {number} number @returns {{deal: number, skipped?: number} | undefined} */
export function dealAfter(number) {
  if (!(number < LAST_DEAL)) return undefined;
  return IMPOSSIBLE.includes(number + 1) ? { deal: number + 2, skipped: number + 1 } : { deal: number + 1 };
}

/** Only an ordinary game with four cells has one. @param {Game} game */
export const nextAfter = (game) => dealAfter(numberOf(game));

/** By the games that this browser holds, or by what the page says of its own deal. @param {Game} game */
export function isInOrder(game) {
  const number = numberOf(game);
  const follows = (/** @type {Game} */ other) => !store.isOpen(other) && nextAfter(other)?.deal === number;
  const isKnown = number === 1 || document.querySelector(`[data-in-order="${number}"]`) || store.all().some(follows);
  return Boolean(isKnown && nextAfter(game));
}
