/** A browser drops a tap that drifts. On the toolbar and in the box, one that stays on its button counts. */

import { distance, holds } from "../../pointing.js";

const SLIGHT = 8; // a drift that every browser still takes for a tap

/** The listeners, for start.js to bind. */
export function createToolTaps() {
  /** @type {PointerEvent | null} */
  let down = null;
  /** @type {(() => void) | null} */
  let click = null;
  let hasDrifted = false;
  return {
    /** @param {PointerEvent} event */
    onDown(event) {
      [down, hasDrifted] = [event.pointerType === "touch" ? event : null, false];
    },
    /** @param {PointerEvent} event */
    onMove(event) {
      hasDrifted ||= down?.pointerId === event.pointerId && distance(down, event) > SLIGHT;
    },
    /** @param {PointerEvent} event */
    onUp(event) {
      const button = /** @type {Element | undefined} */ (down?.target)?.closest(".toolbar button, .box .button");
      const isTap = button && hasDrifted && holds(button.getBoundingClientRect(), event);
      const { clientX, clientY } = event;
      const like = { clientX, clientY, detail: 1, bubbles: true, cancelable: true };
      click = isTap ? () => button.dispatchEvent(new MouseEvent("click", like)) : null;
      down = null;
    },
    /** Only here can the browser's own click be ruled out. @param {TouchEvent} event */
    onTouchEnd(event) {
      if (click && event.cancelable) event.preventDefault();
      click?.();
      click = null;
    },
  };
}
