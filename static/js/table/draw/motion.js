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

/** Set once for a flight, since animating it would repaint every frame. @param {HTMLElement} card @param {number} layer */
export const raise = (card, layer) => card.style.setProperty("z-index", `${layer}`);

/** @param {HTMLElement} card @param {Keyframe[]} path @param {KeyframeAnimationOptions} timing */
export function launch(card, path, timing) {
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
 * Note where some cards are, before the layout changes. Then `lift` those that travel, and `fly`
 * them last of all: it measures the page, which is thus laid out only once.
 * @param {HTMLElement[]} cards
 */
export function noteLayout(cards) {
  const before = cards.map((card) => ({ card, box: card.getBoundingClientRect(), top: card.offsetTop }));
  const piles = cards.map((card) => card.parentElement);
  /** @type {Map<HTMLElement, number>} How long each card that travels waits. */
  const waits = new Map();
  return {
    /** @param {HTMLElement[][]} groups In order. One that is left out leaves with the first. */
    lift(groups, inTurn = false) {
      const moved = cards.filter((card, at) => card.parentElement !== piles[at]);
      for (const [card, { wait, layer }] of timetable([moved], false)) lift(card, wait, layer);
      for (const [card, { wait, layer }] of timetable(groups, inTurn)) lift(card, wait, layer);
    },
    /** Gives the milliseconds until all have landed. */
    fly(slowness = 1) {
      if (isCalm()) return fade([...waits.keys()]);
      const displaced = before.filter(({ card, top }) => waits.has(card) || card.offsetTop !== top);
      land(displaced.flatMap(({ card }) => (waits.has(card) ? [] : card)));
      const places = displaced.map(({ card }) => card.getBoundingClientRect());
      const ends = displaced.map(({ card, box }, at) => {
        const [dx, dy, scale] = [box.x - places[at].x, box.y - places[at].y, pace() * slowness];
        const delay = (waits.get(card) ?? 0) * scale;
        const duration = Math.min(240, 160 + Math.hypot(dx, dy) / 8) * scale;
        const path = [{ transform: `translate(${dx}px,${dy}px)` }, { transform: "none" }];
        launch(card, path, { delay, duration, easing: EASE_OUT, fill: "backwards" });
        return delay + duration;
      });
      return Math.max(0, ...ends);
    },
  };

  /** @param {HTMLElement} card @param {number} wait @param {number} layer */
  function lift(card, wait, layer) {
    if (!cards.includes(card)) return;
    if (!waits.has(card)) land([card]);
    waits.set(card, wait);
    if (!isCalm()) raise(card, layer);
  }
}

/** @param {HTMLElement[]} cards */
function fade(cards) {
  if (pace()) for (const card of cards) card.animate({ opacity: [0, 1] }, 150);
  return 0;
}
