/**
 * Playing the deals in order, as in game/deals/series.py. It goes by the games that this browser holds,
 * and by what the server has put on the page.
 *
 * @import { Game } from "../sync/store.js"
 */

import { IMPOSSIBLE, LAST_DEAL } from "../engine/rules.js";
import * as store from "../sync/store.js";

/** @type {{done?: number[][], marked?: number[][], inOrder?: number}} Ranges, and the page's own deal. */
const told = JSON.parse(document.getElementById("series")?.textContent ?? "{}");

/** @param {Game} game */
const numberOf = (game) => Number(game.start.match(/^deal:(\d+):4$/)?.[1]);

/** @param {number} number @param {number[][]} [ranges] */
const rangeOf = (number, ranges = []) => ranges.find(([first, last]) => first <= number && number <= last);

/** @param {Game} game */
export const isMarked = (game) => Boolean(rangeOf(numberOf(game), told.marked));

/** The first from there on that is still to be won. @param {number} start @returns {{deal: number, skipped?: number} | undefined} */
export function firstToWin(start) {
  const won = store.all().filter(({ state }) => state.outcome === "won");
  const passed = [...(told.done ?? []), ...[...IMPOSSIBLE, ...won.map(numberOf)].map((each) => [each, each])];
  let deal = start;
  for (let range = rangeOf(deal, passed); range; range = rangeOf(deal, passed)) deal = range[1] + 1;
  if (!(deal <= LAST_DEAL)) return undefined;
  return { deal, skipped: deal > start && IMPOSSIBLE.includes(deal - 1) ? deal - 1 : undefined };
}

/** Only an ordinary game with four cells has one. @param {Game} game */
export const nextAfter = (game) => firstToWin(numberOf(game) + 1);

/** @param {Game} game */
export function isInOrder(game) {
  const number = numberOf(game);
  const before = IMPOSSIBLE.includes(number - 1) ? number - 2 : number - 1;
  const isFinished = store.all().some((other) => !store.isOpen(other) && numberOf(other) === before);
  return Boolean((!before || isFinished || told.inOrder === number || rangeOf(before, told.done)) && nextAfter(game));
}
