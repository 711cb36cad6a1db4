/**
 * Where a finger or a mouse is, and how steady the player says that it is.
 *
 * @typedef {{clientX: number, clientY: number}} Point
 */

export const isUnsteady = () => document.documentElement.dataset.unsteady === "on";

/** How soon after a tap, and how near it, another is taken for a slip. In milliseconds and pixels. */
export const repeatLimits = () => (isUnsteady() ? { time: 1000, distance: 30 } : { time: 300, distance: 12 });

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {DOMRect} box @param {Point} point */
export const holds = (box, { clientX: x, clientY: y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
