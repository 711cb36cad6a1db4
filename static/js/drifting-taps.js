/**
 * A browser drops a tap that drifts. Here one that stays on its button counts: on the table's tools
 * and boxes for everyone, and on every control of every page for unsteady hands.
 *
 * It follows touch events, which go on while the page scrolls, so it never has to stop a scroll.
 *
 * @typedef {{start: Touch, button: Element, box: DOMRect, zoom?: number, hasDrifted: boolean}} Press
 */

import { distance, holds, isUnsteady } from "./pointing.js";

const TOOLS = ".toolbar button, .box :is(a, button)";
const CONTROLS = 'button, a[href], summary, label, [type="checkbox"], [type="radio"], [type="file"]';
const SLIGHT = 8; // a drift that every browser still takes for a tap
const SCROLLED = 32; // a button that has moved further than this was used to scroll the page

/** @type {Press | null} */
let press = null;

/** @param {TouchEvent} event */
function begin({ target, changedTouches: [start] }) {
  const button = /** @type {Element} */ (target).closest(isUnsteady() ? CONTROLS : TOOLS);
  const zoom = visualViewport?.scale;
  if (button) press = { start, button, box: button.getBoundingClientRect(), zoom, hasDrifted: false };
}

/** Returns the press, if the event is about its finger and that is still on the button. @param {TouchEvent} event */
function follow({ changedTouches }) {
  const touch = [...changedTouches].find(({ identifier }) => identifier === press?.start.identifier);
  if (!press || !touch) return null;
  press.hasDrifted ||= distance(press.start, touch) > SLIGHT;
  if (!holds(press.box, touch)) press = null;
  return press;
}

/** @param {TouchEvent} event */
function end(event) {
  const ended = follow(event);
  if (!ended) return;
  press = null;
  const { start, button, box, zoom, hasDrifted } = ended;
  const hasPageMoved = Math.abs(button.getBoundingClientRect().y - box.y) > SCROLLED || zoom !== visualViewport?.scale;
  // The cards answer their own touches.
  if (!hasDrifted || hasPageMoved || event.defaultPrevented) return;
  if (event.cancelable) event.preventDefault(); // or the browser might click as well
  const { clientX, clientY } = start;
  button.dispatchEvent(new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true, cancelable: true }));
}

addEventListener("touchstart", begin, { passive: true });
addEventListener("touchmove", follow, { passive: true });
addEventListener("touchend", end);
addEventListener("touchcancel", () => {
  press = null;
});
// A mouse that drifts on a link or a picture would start to drag it, and never click.
addEventListener("dragstart", (event) => {
  if (isUnsteady() && event.target instanceof Element && event.target.closest(CONTROLS)) event.preventDefault();
});
