/**
 * Asks the server whether a deal that the script has laid was won before.
 *
 * @import { Table } from "../table/state.js"
 */

import { flush } from "../sync/outbox.js";
import { isOffline } from "../table/dom.js";
import { cellCountOf, dealOf } from "../table/games.js";
import { fetchNotice } from "../table/libraries.js";

/** @param {Table} table */
export async function tellOfEarlierWin(table) {
  const { game } = table.state;
  const isCurrent = () => table.state.game.id === game.id && !table.state.game.state.version;
  await flush(); // the win may be waiting in the outbox
  if (!dealOf(game) || !isCurrent() || isOffline()) return;
  fetchNotice("won-before", { id: dealOf(game), values: { cells: cellCountOf(game) } }, isCurrent);
}
