/**
 * Animates the difference between two layouts, so that a move, an undo and a dropped card share
 * one path. The layout changes first; a card in flight starts again from where it seems to be.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{wait: number, layer: number}} Departure
 */

import { settings } from "../dom.js";
import { approach, land, launch, raise } from "./flights.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Record<string, number>} */
const PACES = { slow: 1.8, normal: 1, fast: 0.55, off: 0 };
const EASE_OUT = "cubic-bezier(.2,.7,.3,1)";
const FIRST_LEG = 200; // milliseconds, for a card that is moved and then goes home
const TOP = 200; // the layer of the first cards to leave

export const pace = () => PACES[settings.speed ?? ""] ?? 1;
export const isCalm = () => reduced.matches || !pace();

/**
 * When each card leaves: a run trails, and auto-played cards follow one another, quickening.
 * Each lies under those that leave before it.
 * @param {HTMLElement[][]} groups @param {boolean} inTurn
 */
function timetable(groups, inTurn) {
  /** @type {Map<HTMLElement, Departure>} */
  const departures = new Map();
  let time = 0;
  for (const [turn, cards] of groups.entries()) {
    for (const [at, card] of cards.entries()) {
      // One that has been moved already stays over those that it uncovered.
      const layer = inTurn ? TOP - turn + (departures.has(card) ? 52 : 0) : TOP;
      departures.set(card, { wait: time + 15 * at, layer });
    }
    if (inTurn) time += turn ? Math.max(30, 72 - 2 * turn) : departures.has(groups[1]?.[0]) ? FIRST_LEG : 130;
  }
  return departures;
}

/**
 * Note where some cards are, before the layout changes. Then `lift` those that travel, and `fly`
 * them last of all: it measures the page, which is thus laid out only once.
 * @param {HTMLElement[]} cards
 */
export function noteLayout(cards) {
  const before = cards.map((card) => ({
    card,
    box: card.getBoundingClientRect(),
    top: card.offsetTop,
    pile: card.parentElement,
    isCovered: Boolean(card.nextElementSibling) && card.dataset.pile !== "h",
  }));
  /** @type {Map<HTMLElement, number>} How long each card that travels waits. */
  const waits = new Map();
  return {
    /** @param {HTMLElement[][]} groups In order. A card that is in none leaves with the first. */
    lift(groups, inTurn = false) {
      const departures = timetable(groups, inTurn);
      const travellers = before.filter(({ card, pile }) => departures.has(card) || card.parentElement !== pile);
      for (const { card } of travellers) waits.set(card, departures.get(card)?.wait ?? 0);
      land([...waits.keys()]);
      for (const { card, isCovered } of isCalm() ? [] : travellers) {
        const under = /** @type {HTMLElement | null} */ (card.previousElementSibling);
        raise(card, departures.get(card)?.layer ?? TOP);
        // While it waits its turn it still looks covered, so it must show no slice of its picture.
        if (card.dataset.pile === "h") card.toggleAttribute("data-plain", isCovered);
        else if (under?.dataset.card && !waits.has(under)) approach(card, under);
      }
    },
    /**
     * Gives the milliseconds until all have landed.
     * @param {Map<HTMLElement, Point>} [stops] Where some cards call on their way.
     */
    fly(slowness = 1, stops = undefined) {
      if (isCalm()) return fade([...waits.keys()]);
      const displaced = before.filter(({ card, top }) => waits.has(card) || card.offsetTop !== top);
      land(displaced.flatMap(({ card }) => (waits.has(card) ? [] : card)));
      const places = displaced.map(({ card }) => card.getBoundingClientRect());
      const ends = displaced.map(({ card, box }, at) =>
        send(card, [box, stops?.get(card), places[at]], waits.get(card) ?? 0, pace() * slowness),
      );
      return Math.max(0, ...ends);
    },
  };
}

/**
 * Returns the milliseconds until it lands.
 * @param {HTMLElement} card @param {[Point, Point | undefined, Point]} way @param {number} wait @param {number} scale
 */
function send(card, [from, stop, to], wait, scale) {
  /** @param {Point} point */
  const at = ({ x, y }) => ({ transform: `translate(${x - to.x}px,${y - to.y}px)`, easing: EASE_OUT });
  const flight = Math.min(240, 160 + Math.hypot(from.x - to.x, from.y - to.y) / 8);
  const leaves = stop ? Math.max(wait, FIRST_LEG) : wait;
  const end = leaves + flight;
  const call = stop ? [FIRST_LEG, leaves].map((time) => ({ ...at(stop), offset: time / end })) : [];
  const delay = stop ? 0 : wait;
  launch(card, [at(from), ...call, at(to)], {
    delay: delay * scale,
    duration: (end - delay) * scale,
    fill: "backwards",
  });
  return end * scale;
}

/** @param {HTMLElement[]} cards */
function fade(cards) {
  if (pace()) for (const card of cards) card.animate({ opacity: [0, 1] }, 150);
  return 0;
}
