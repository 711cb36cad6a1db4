/**
 * Moves by their notation, a key at a time: `3a`, or with a count, `35v2`.
 *
 * @import { Table } from "../state.js"
 */

import { COLUMNS } from "../../engine/packing.js";
import { check } from "../../engine/rules.js";
import { isUnsteady } from "../../pointing.js";
import { pressPile, putBack, putDown } from "../actions/moving.js";
import { positionOf } from "../games.js";
import { say } from "../words.js";

const PATIENCE = 900; // milliseconds for the `v` of a count

let timer = 0;
let awaitsCount = false;

/** Only an empty column takes a choice of counts, so only there does a move wait for one. @param {Table} table @param {string} name */
export function typePile(table, name) {
  const [{ held }, position] = [table.state, positionOf(table.state.game)];
  const move = held && !held.count && check(position, { ...held, target: name });
  const hasChoice = move && "count" in move && move.count > 1 && COLUMNS.includes(name) && !position.piles[name].length;
  if (!held || !hasChoice) return pressPile(table, name);
  table.change({ held: { ...held, target: name } });
  timer = setTimeout(() => stopWaiting(table), PATIENCE * (isUnsteady() ? 2 : 1));
}

/** Make the move that waits, with the longest run unless there is a count. @param {Table} table @param {number} [count] */
export function stopWaiting(table, count) {
  clearTimeout(timer);
  awaitsCount = false;
  const held = timer ? table.state.held : null;
  timer = 0;
  if (held?.target) putDown(table, { source: held.source, count }, held.target, true);
}

/** Returns whether the key was a part of a count. Any other makes the move that waits. @param {Table} table @param {string} key */
export function takeCount(table, key) {
  const isCount = awaitsCount && /^[1-9a-d]$/.test(key);
  if (key === "v") {
    clearTimeout(timer);
    awaitsCount = true;
    return true;
  }
  const count = isCount ? Number.parseInt(key, 16) : undefined;
  // A count that the move did not need is passed over, unless it is another than was moved.
  const isLate = isCount && !timer && !table.state.game.state.done.match(` .(h.|.${key})\\w*$`);
  if (isLate) table.change({ message: { text: say("lateCount") } });
  if (key === "Escape" && timer) putBack(table);
  const wasWaiting = Boolean(timer);
  stopWaiting(table, count);
  return isCount || (key === "Escape" && wasWaiting);
}
