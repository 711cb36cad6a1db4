/**
 * Keys that read out a part of the table. What they say is shown too.
 *
 * @import { Table } from "../state.js"
 */

import { cellsOf, fromCode, RANKS, SUITS } from "../../engine/packing.js";
import { positionOf } from "../games.js";
import { describeFoundation, describePile, describePlace, say } from "../words.js";

/** @param {Table} table @param {string[]} sentences */
const read = (table, ...sentences) => table.change({ message: { text: sentences.join(". ") } });

/** @param {Table} table @param {string} name */
export const column = (table, name) => read(table, describePile(positionOf(table.state.game), name));

/** @param {Table} table */
export function cells(table) {
  const position = positionOf(table.state.game);
  const sentences = cellsOf(position).map((name) => describePile(position, name));
  read(table, ...(sentences.length ? sentences : [say("NoSuchCell")]));
}

/** @param {Table} table */
export const foundations = (table) =>
  read(table, ...[0, 1, 2, 3].map((suit) => describeFoundation(positionOf(table.state.game), suit)));

/** @param {Table} table */
export const find = (table) => table.change({ sought: "", message: { text: say("find"), stays: true } });

/** Take a key as part of the card that is sought. Returns whether it was one. @param {Table} table @param {string} key */
export function spell(table, key) {
  if (table.state.sought === null) return false;
  const typed = (table.state.sought + key.toUpperCase()).replace("10", "T");
  const isRank = typed === "1" || (typed.length === 1 && RANKS.includes(typed));
  table.change({ sought: isRank ? typed : null });
  if (typed.length === 2 && RANKS.includes(typed[0]) && SUITS.includes(typed[1])) locate(table, fromCode(typed));
  else if (!isRank) read(table);
  return key !== "Tab";
}

/** @param {Table} table @param {number} card */
function locate(table, card) {
  table.change({ lit: { card } });
  read(table, describePlace(positionOf(table.state.game), card));
}
