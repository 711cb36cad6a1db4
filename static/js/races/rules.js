/**
 * What a race changes at a table: no help, and a clock that runs from the start and never stops.
 *
 * @import { Table } from "../table/state.js"
 */

import { say } from "../phrases.js";
import * as storage from "../sync/storage.js";
import { isOpen } from "../sync/store.js";
import { every, settings } from "../table/dom.js";
import { refuseWith, resign } from "../table/own-table.js";

const STARTED = "freecell.race"; // by the device's clock, for a table that is opened with no connection

/** @param {Table} table @param {number} elapsed Since the start. */
export function setClock(table, elapsed) {
  storage.write(STARTED, { start: table.state.game.start, at: Date.now() - elapsed });
  table.change({ origin: performance.now() - Math.max(elapsed, table.state.game.state.clock) });
}

/** For one who types that word, as game/races/strip.py says it. @param {Table} table */
function rivals(table) {
  const lines = every("#rivals .unseen").map((rival) => rival.textContent);
  table.change({ message: { text: lines.join(". ") || say("noRivals"), stays: true } });
}

/** @param {Table} table @param {() => void} leave For when the game is over. */
export function race(table, leave) {
  const { start } = table.state.game;
  const [forbid, started] = [refuseWith("NotInARace"), storage.read(STARTED)];
  const next = () => (isOpen(table.state.game) ? refuseWith("finishRace")(table) : leave());
  settings.help = "none";
  table.teacher = {
    isGuiding: true,
    watch() {},
    actions: { rivals, hint: forbid, restart: forbid, new: next, resign },
  };
  if (started?.start === start) setClock(table, Date.now() - started.at);
}

/** @param {string} start */
export const wasAtTable = (start) => storage.read(STARTED)?.start === start;
