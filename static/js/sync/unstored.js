/** Asks before leaving a page that has the only copy of some moves. */

import { isIos } from "../offline/platform.js";
import * as store from "./store.js";

/** Whether the player may go, in Safari on an iPhone or iPad, which never asks by itself. @param {string} warning */
export const mayLeave = (warning) => !isIos || !store.hasUnstoredMoves() || confirm(warning);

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
