/** Asks before leaving a page that has the only copy of some moves. */

import * as store from "./store.js";

// Safari on an iPhone or iPad never asks by itself. An iPad says that it is a Mac.
const neverAsks = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** Whether the player may go, as far as the browser will not ask them itself. @param {string} warning */
export const mayLeave = (warning) => !neverAsks || !store.hasUnstoredMoves() || confirm(warning);

/** @param {string} warning */
export function askBeforeLeaving(warning) {
  addEventListener("beforeunload", (event) => {
    if (!store.hasUnstoredMoves()) return;
    event.preventDefault();
    event.returnValue = warning;
  });
  addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a[href]") && !mayLeave(warning))
      event.preventDefault();
  });
}
