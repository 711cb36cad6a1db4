/** Tells a repeated tap from a new one. Its second half would land on whatever the first uncovered. */

import { settings } from "../dom.js";

const REPEAT = { steady: { time: 300, distance: 12 }, unsteady: { time: 1000, distance: 30 } };

export const isUnsteady = () => settings.unsteady === "on";

/** @param {MouseEvent} a @param {MouseEvent} b */
export const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Enter, Space and assistive technology click with no pointer. @param {MouseEvent} event */
export const isPointerless = (event) => event.type === "click" && !event.detail;

/** @param {MouseEvent | null} first @param {MouseEvent} next @param {{time: number, distance: number}} within */
export const follows = (first, next, within) =>
  Boolean(first && next.timeStamp - first.timeStamp < within.time && distance(first, next) < within.distance);

export function createRepeatGuard() {
  /** @type {MouseEvent | null} */
  let first = null;
  let isSecond = false;
  return {
    /** @param {MouseEvent} event */
    guardAgainstSecondTap(event) {
      first = isPointerless(event) ? null : event;
    },
    /** @param {MouseEvent} event */
    dropSecondTap(event) {
      if (event.type === "pointerdown") {
        isSecond = follows(first, event, REPEAT[isUnsteady() ? "unsteady" : "steady"]);
        if (!isSecond) first = null;
      }
      if (!isSecond || isPointerless(event)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
