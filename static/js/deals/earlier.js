/**
 * Says that a deal which the script has laid was won before: at once if this browser holds the win,
 * and else once the server has told.
 *
 * @import { Table } from "../table/state.js"
 */

import { dayOf, localDayAt } from "../daily/dates.js";
import * as store from "../sync/store.js";
import { byId, isOffline } from "../table/dom.js";
import { cellCountOf, dealOf } from "../table/games.js";
import { fetchNotice } from "../table/libraries.js";
import { sayCount, sayDate } from "../table/words.js";
import { isMarked } from "./series.js";

/** @param {Table} table */
export function tellOfEarlierWin(table) {
  const { game } = table.state;
  if (game.state.version || !dealOf(game)) return;
  const isLike = (/** @type {store.Game} */ other) =>
    dealOf(other) === dealOf(game) && cellCountOf(other) === cellCountOf(game);
  const wins = store.all().filter((other) => other.state.outcome === "won" && !other.leftover && isLike(other));
  const [best] = wins.sort((a, b) => a.state.moves - b.state.moves);
  const notice = byId("won-before");
  notice.hidden = !best && !isMarked(game);
  if (isMarked(game)) notice.firstElementChild?.replaceChildren(byId("shell-words").dataset.marked ?? "");
  if (best) {
    const values = { moves: best.state.moves, date: sayDate(dayOf(best) || localDayAt(best.touched ?? 0)) };
    notice.firstElementChild?.replaceChildren(sayCount("wonBefore", values.moves, values));
  }
  // The server may know of a shorter win, unless it has still to hear of this one.
  if (best?.outbox.length || isOffline()) return;
  const isCurrent = () => table.state.game.id === game.id && !table.state.game.state.version;
  fetchNotice("won-before", { id: dealOf(game), values: { cells: cellCountOf(game) } }, isCurrent);
}
