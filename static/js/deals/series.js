/**
 * Playing the deals in order, as in game/deals/series.py. It goes by the games that this browser holds,
 * and by what the server has put on the page.
 *
 * @import { Game } from "../sync/store.js"
 */

import { madeAt } from "../dom.js";
import { IMPOSSIBLE, LAST_DEAL } from "../engine/rules.js";
import * as store from "../sync/store.js";

/** @type {{done?: number[][], inOrder?: number}} Ranges, and a deal that the series has come to. */
const told = JSON.parse(document.getElementById("series")?.textContent ?? "{}");

/** @param {Game} game */
const numberOf = (game) => Number(game.start.match(/^deal:(\d+):4$/)?.[1]);

/**
 * The first from there on that is still to be won.
 * @param {number} start @returns {{deal: number, skipped?: number} | undefined}
 */
function firstToWin(start) {
  const won = new Set(store.all().map((game) => game.state.outcome === "won" && numberOf(game)));
  let deal = start;
  while (deal <= LAST_DEAL) {
    const range = told.done?.find(([first, last]) => first <= deal && deal <= last);
    if (!range && !won.has(deal) && !IMPOSSIBLE.includes(deal)) break;
    deal = (range?.[1] ?? deal) + 1;
  }
  if (!(deal <= LAST_DEAL)) return undefined;
  return { deal, skipped: deal > start && IMPOSSIBLE.includes(deal - 1) ? deal - 1 : undefined };
}

/** Only an ordinary game with four cells has one. @param {Game} game */
export const nextAfter = (game) => firstToWin(numberOf(game) + 1);

/** The deal that the series offers, though Next has moved it since the page was made. @param {number} [from] */
export function toContinue(from) {
  const latest = store.all().find((game) => game.byNext && store.isNewerThan(game, madeAt));
  const place = latest ? numberOf(latest) : from;
  return place ? firstToWin(place)?.deal : undefined;
}

/** Whether the series has come to its deal. @param {Game} game */
export const isInOrder = (game) =>
  Boolean(nextAfter(game) && (game.byNext || firstToWin(numberOf(game))?.deal === toContinue(told.inOrder)));
