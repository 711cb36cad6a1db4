/**
 * Animates the difference between two layouts, so that a move, an undo and a dropped card share
 * one path. The layout changes first; a card in flight starts again from where it seems to be.
 */

import { settings } from "../dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Record<string, number>} */
const PACES = { slow: 1.8, normal: 1, fast: 0.55, off: 0 };
const EASE_OUT = "cubic-bezier(.2,.7,.3,1)";

/** @type {Map<HTMLElement, Animation>} Asking an element for its animations would restyle the page. */
const flights = new Map();

export const pace = () => PACES[settings.speed ?? ""] ?? 1;
export const isCalm = () => reduced.matches || !pace();

/** @param {HTMLElement} card */
export const isFlying = (card) => flights.has(card);

/**
 * Start a card's flight. Its layer is set once, since animating that would repaint every frame.
 * @param {HTMLElement} card @param {Keyframe[]} path @param {KeyframeAnimationOptions} timing @param {number} [layer]
 */
export function launch(card, path, timing, layer) {
  if (layer) card.style.zIndex = `${layer}`;
  const flight = card.animate(path, timing);
  flights.set(card, flight);
  flight.onfinish = () => flights.get(card) === flight && land([card]);
  return flight;
}

/** Put cards at rest where the layout has them, at once. @param {HTMLElement[]} [cards] */
export function land(cards = [...flights.keys()]) {
  for (const card of cards) {
    flights.get(card)?.cancel();
    flights.delete(card);
    if (!card.hasAttribute("style")) continue;
    card.removeAttribute("style");
    delete card.dataset.drag;
  }
}

/**
 * When each card leaves: a run trails, and auto-played cards follow one another, quickening.
 * Each lies under those that leave before it, but over those that lead its run.
 * @param {HTMLElement[][]} groups @param {boolean} inTurn
 */
function timetable(groups, inTurn) {
  /** @type {Map<HTMLElement, {wait: number, layer: number}>} */
  const departures = new Map();
  let time = 0;
  for (const [turn, cards] of groups.entries()) {
    for (const [at, card] of cards.entries())
      departures.set(card, { wait: time + 15 * at, layer: inTurn ? 200 - turn : 200 });
    if (inTurn) time += turn ? Math.max(30, 72 - 2 * turn) : 130;
  }
  return departures;
}

/**
 * Note where some cards are. Once the layout has changed, call the function that this returns: it
 * flies those that were displaced, and gives the milliseconds until all have landed.
 * @param {HTMLElement[]} cards
 */
export function noteLayout(cards) {
  const before = cards.map((card) => ({
    card,
    box: card.getBoundingClientRect(),
    pile: card.parentElement,
    top: card.offsetTop,
  }));

  /** @param {HTMLElement[][]} groups The cards that travel, in order. */
  return (groups, { inTurn = false, slowness = 1 } = {}) => {
    const departures = timetable(groups, inTurn);
    const travelling = before.filter(({ card, pile }) => card.parentElement !== pile || departures.has(card));
    land(travelling.map(({ card }) => card));
    if (isCalm()) return fade(travelling.map(({ card }) => card));
    // All the reads come before the first flight, so the page is laid out once.
    const displaced = before.filter((was) => travelling.includes(was) || was.card.offsetTop !== was.top);
    land(displaced.map(({ card }) => card));
    const places = displaced.map(({ card }) => card.getBoundingClientRect());
    const scale = pace() * slowness;
    const ends = displaced.map((was, at) => {
      const [dx, dy] = [was.box.x - places[at].x, was.box.y - places[at].y];
      const { wait = 0, layer = travelling.includes(was) ? 200 : 0 } = departures.get(was.card) ?? {};
      const [delay, duration] = [wait * scale, Math.min(240, 160 + Math.hypot(dx, dy) / 8) * scale];
      const path = [{ transform: `translate(${dx}px,${dy}px)` }, { transform: "none" }];
      launch(was.card, path, { delay, duration, easing: EASE_OUT, fill: "backwards" }, layer);
      return delay + duration;
    });
    return Math.max(0, ...ends);
  };
}

/** @param {HTMLElement[]} cards */
function fade(cards) {
  if (pace()) for (const card of cards) card.animate({ opacity: [0, 1] }, 150);
  return 0;
}
