/** How the player wants cards to move. */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Record<string, number>} */
const SLOWNESS = { slow: 1.8, normal: 1, fast: 0.55, off: 0 };

/** What the time of every flight is multiplied by. */
export const slowness = () => SLOWNESS[document.documentElement.dataset.speed ?? ""] ?? 1;
/** Whether cards should not fly at all. */
export const isCalm = () => reduced.matches || !slowness();
