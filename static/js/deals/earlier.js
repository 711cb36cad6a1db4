/**
 * Says that a deal which the script has laid was won before: at once if this browser holds the win,
 * and else once the server has told.
 *
 * @import { Table } from "../table/state.js"
 */

import * as store from "../sync/store.js";
import { byId, isOffline } from "../table/dom.js";
import { cellCountOf, dealOf } from "../table/games.js";
import { fetchNotice } from "../table/libraries.js";
import { sayCount } from "../table/words.js";
import { isMarked } from "./series.js";

/** @param {Table} table */
export function tellOfEarlierWin(table) {
  const { game } = table.state;
  if (game.state.version || !dealOf(game)) return;
  const wins = store.all().filter(({ start, state }) => start === game.start && state.outcome === "won");
  const [best] = wins.sort((a, b) => a.state.moves - b.state.moves);
  const notice = byId("won-before");
  notice.hidden = !best && !isMarked(game);
  if (isMarked(game)) notice.firstElementChild?.replaceChildren(byId("shell-words").dataset.marked ?? "");
  if (best) {
    const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "long", timeZone: "UTC" });
    const values = { moves: best.state.moves, date: format.format(best.touched) };
    notice.firstElementChild?.replaceChildren(sayCount("wonBefore", values.moves, values));
  }
  // The server may know of a shorter win, unless it has still to hear of this one.
  if (best?.outbox.length || isOffline()) return;
  const isCurrent = () => table.state.game.id === game.id && !table.state.game.state.version;
  fetchNotice("won-before", { id: dealOf(game), values: { cells: cellCountOf(game) } }, isCurrent);
}
