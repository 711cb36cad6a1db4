/**
 * Animates the difference between two layouts, so that a move, an undo and a dropped card share
 * one path. The layout changes first; a card in flight starts again from where it seems to be.
 */

import { board, every, settings } from "../dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Record<string, number>} */
const PACES = { slow: 1.8, normal: 1, fast: 0.55, off: 0 };
const EASE_OUT = "cubic-bezier(.2,.7,.3,1)";

export const pace = () => PACES[settings.speed ?? ""] ?? 1;
export const isCalm = () => reduced.matches || !pace();

/** When each card leaves: a run trails, and auto-played cards follow one another, quickening.
 * @param {HTMLElement[][]} groups @param {boolean} inTurn */
function timetable(groups, inTurn) {
  /** @type {Map<HTMLElement, number>} */
  const delays = new Map();
  let time = 0;
  groups.forEach((cards, turn) => {
    cards.forEach((card, at) => delays.set(card, time + 15 * at));
    if (inTurn) time += turn ? Math.max(30, 72 - 2 * turn) : 130;
  });
  return delays;
}

/**
 * Run `change`, and fly each card that it displaces. Returns the milliseconds until all land.
 * @param {() => void} change
 * @param {HTMLElement[][]} [groups] The cards that travel, in order.
 * @param {{inTurn?: boolean, slowness?: number}} [options]
 */
export function animate(change, groups = [], { inTurn = false, slowness = 1 } = {}) {
  const cards = every(".card", board);
  const before = cards.map((card) => ({
    box: card.getBoundingClientRect(),
    pile: card.parentElement,
    top: card.offsetTop,
  }));
  const dragged = every("[data-drag]", board);
  for (const card of dragged) {
    card.removeAttribute("style");
    delete card.dataset.drag;
  }
  change();
  const displaced = cards
    .map((card, at) => ({ card, ...before[at] }))
    .filter(({ card, pile, top }) => card.parentElement !== pile || card.offsetTop !== top || dragged.includes(card));
  for (const { card } of displaced) for (const flight of card.getAnimations()) flight.cancel();
  // All the reads come before the first write, so the page is laid out once.
  const flights = displaced.map(({ card, box, pile }) => {
    const { x, y } = card.getBoundingClientRect();
    return { card, dx: box.x - x, dy: box.y - y, travels: card.parentElement !== pile || dragged.includes(card) };
  });
  const delays = timetable(groups, inTurn);
  const ends = flights.map((flight) => fly(flight, delays.get(flight.card) ?? 0, pace() * slowness));
  return Math.max(0, ...ends);
}

/** @param {{card: HTMLElement, dx: number, dy: number, travels: boolean}} flight
 * @param {number} wait @param {number} scale */
function fly({ card, dx, dy, travels }, wait, scale) {
  if (isCalm()) {
    if (travels && scale) card.animate({ opacity: [0, 1] }, 150);
    return 0;
  }
  const delay = wait * scale;
  const duration = Math.min(240, 160 + Math.hypot(dx, dy) / 8) * scale;
  const transform = [`translate(${dx}px,${dy}px)`, "none"];
  card.animate({ transform }, { delay, duration, easing: EASE_OUT, fill: "backwards" });
  if (travels) {
    // Stacking is animated apart, so that the flight itself stays on the compositor. A card that
    // waits lies under those that leave before it, and then flies over them.
    const [waiting, flying] = [150 - Math.round(wait / 30), 200 + Math.round(wait / 15)];
    if (wait > 120) card.animate({ zIndex: [waiting, waiting] }, delay);
    card.animate({ zIndex: [flying, flying] }, { delay, duration, fill: wait > 120 ? "none" : "backwards" });
  }
  return delay + duration;
}

/** Stop every flight, as before a new deal. */
export function land() {
  for (const card of every(".card", board)) for (const flight of card.getAnimations()) flight.cancel();
}
