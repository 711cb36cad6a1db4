/**
 * Tells a repeated tap from a new one. Its second half would land on whatever the first uncovered.
 *
 * @typedef {object} Tap
 * @property {MouseEvent} event
 * @property {DOMRect} [box] Where the whole card or button lay when it was tapped.
 * @property {HTMLElement} [card] The card or place, if it was one.
 */

import { distance, holds, isUnsteady, repeatLimits } from "../../pointing.js";
import { faceOf } from "../dom.js";

/** Enter, Space and assistive technology click with no pointer. @param {MouseEvent} event */
export const isPointerless = (event) => event.type === "click" && !event.detail;

/** @param {MouseEvent | null} first @param {MouseEvent} next @param {{time: number, distance: number}} within */
export const follows = (first, next, within) =>
  Boolean(first && next.timeStamp - first.timeStamp < within.time && distance(first, next) < within.distance);

/** @param {MouseEvent} event */
const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** For unsteady hands, anywhere on the same card will do: where it was, in the air, or where it lands.
 * @param {Tap} first @param {MouseEvent} next */
function repeats({ event, box, card }, next) {
  if (follows(event, next, repeatLimits())) return true;
  if (!isUnsteady() || next.timeStamp - event.timeStamp >= repeatLimits().time) return false;
  const places = [box, card?.isConnected && faceOf(card)];
  return buttonOf(next) === card || places.some((place) => place && holds(place, next));
}

export function createRepeatGuard() {
  /** @type {Tap | null} */
  let first = null;
  /** @type {DOMRect | undefined} Measured at the press, since a click may take its button away. */
  let pressed;
  let isSecond = false;
  return {
    /** @param {MouseEvent} event */
    guardAgainstSecondTap(event) {
      first = isPointerless(event) ? null : { event, box: pressed };
    },
    /** @param {MouseEvent} event @param {HTMLElement} card @param {DOMRect} [face] Where it lay before the tap. */
    guardCard(event, card, face) {
      first = { event, box: face, card };
    },
    /** @param {MouseEvent} event */
    dropSecondTap(event) {
      if (event.type === "pointerdown") {
        isSecond = Boolean(first && repeats(first, event));
        // A shaking hand may brush the felt between two taps.
        if (!isSecond && !isUnsteady()) first = null;
        pressed = isUnsteady() ? buttonOf(event)?.getBoundingClientRect() : undefined;
      }
      if (!isSecond || isPointerless(event)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
