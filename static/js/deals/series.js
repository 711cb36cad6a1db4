/**
 * Playing the deals in order, as in game/deals/series.py. It goes by the games that this browser holds,
 * and by what the server has put on the page.
 *
 * @import { Game } from "../sync/store.js"
 */

import { madeAt } from "../dom.js";
import { IMPOSSIBLE, LAST_DEAL } from "../engine/rules.js";
import * as store from "../sync/store.js";

/** @type {{done?: number[][], marked?: number[][], inOrder?: number}} Ranges, and a deal that the series has come to. */
const told = JSON.parse(document.getElementById("series")?.textContent ?? "{}");

/** @param {Game} game */
const numberOf = (game) => Number(game.start.match(/^deal:(\d+):4$/)?.[1]);

/** @param {number} number @param {number[][]} [ranges] */
const rangeOf = (number, ranges = []) => ranges.find(([first, last]) => first <= number && number <= last);

/** @param {Game} game */
export const isMarked = (game) => Boolean(rangeOf(numberOf(game), told.marked));

/** The finished ordinary games with four cells, the oldest first. */
const finished = () =>
  store
    .all()
    .filter((game) => !store.isOpen(game) && numberOf(game))
    .reverse();

/** @param {Game} game */
const isWon = (game) => game.state.outcome === "won";

/**
 * The first from there on that is still to be won.
 * @param {number} start @param {Set<number>} won Besides those that the server has told of.
 * @returns {{deal: number, skipped?: number} | undefined}
 */
function firstToWin(start, won = new Set(finished().filter(isWon).map(numberOf))) {
  let deal = start;
  for (;;) {
    const range = rangeOf(deal, told.done);
    if (!range && !won.has(deal) && !IMPOSSIBLE.includes(deal)) break;
    deal = (range?.[1] ?? deal) + 1;
  }
  if (!(deal <= LAST_DEAL)) return undefined;
  return { deal, skipped: deal > start && IMPOSSIBLE.includes(deal - 1) ? deal - 1 : undefined };
}

/** Only an ordinary game with four cells has one. @param {Game} game */
export const nextAfter = (game) => firstToWin(numberOf(game) + 1);

/** The deal that the series offers, after the steps that the page is too old to know of. @param {number} [from] */
export function toContinue(from) {
  const won = new Set();
  let [reached, offered] = [from, 0];
  for (const game of finished()) {
    if (numberOf(game) === offered && store.isNewerThan(game, madeAt)) reached = offered;
    if (isWon(game)) won.add(numberOf(game));
    offered = firstToWin(numberOf(game) + 1, won)?.deal ?? 0;
  }
  return reached ? firstToWin(reached, won)?.deal : undefined;
}

/** Whether the series has come to its deal, or it would be a step. @param {Game} game */
export function isInOrder(game) {
  if (!nextAfter(game)) return false;
  const [number, last] = [numberOf(game), finished().pop()];
  return firstToWin(number)?.deal === toContinue(told.inOrder) || Boolean(last && nextAfter(last)?.deal === number);
}
