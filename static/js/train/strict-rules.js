/** What strict play changes at a table: it takes moves, and giving up, and nothing else. */

import { flush } from "../sync/outbox.js";
import { isOpen } from "../sync/store.js";
import { byId, settings } from "../table/dom.js";
import { refuseWith, resign } from "../table/own-table.js";

/** @param {import("../table/state.js").Table} table @param {string} streak What the page says of it. */
export function playStrictly(table, streak) {
  const forbid = refuseWith("NotInStrictPlay");
  // The next deal follows from this game's end, so the server must have that first.
  const leave = () => flush().then(() => location.assign(table.state.game.url));
  const next = () => (isOpen(table.state.game) ? refuseWith("finishFirst")(table) : leave());

  /** Laying the cards wipes the streak, and only the server's board can change it. */
  function watch() {
    streak = byId("kind").textContent || streak;
    byId("kind").textContent = streak;
  }

  settings.help = "none";
  table.teacher = {
    isGuiding: true,
    watch,
    actions: { undo: forbid, redo: forbid, hint: forbid, restart: forbid, new: next, resign },
  };
  watch();
}
