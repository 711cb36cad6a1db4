/**
 * Animates the difference between two positions, so that a move, an undo and a dropped card share
 * one path. A card takes off from its old pile, and its flight goes on unbroken once its button has
 * been put in the new one. A card that is in the air starts again from where it seems to be.
 *
 * @import { Position } from "../../engine/packing.js"
 * @import { Step } from "../state.js"
 * @import { Point } from "./places.js"
 * @typedef {{wait: number, layer: number, stop?: Point}} Departure It calls at `stop` on its way home.
 */

import { pileWith } from "../../engine/packing.js";
import { isWon } from "../../engine/rules.js";
import { isCalm, slowness } from "../../speed.js";
import { cardButton } from "../dom.js";
import { approach, flightOf, land, launch, raise } from "./flights.js";
import { changedPiles, onlyAtHome } from "./piles.js";
import { placeIn, placeOf } from "./places.js";

const EASE_OUT = "cubic-bezier(.2,.7,.3,1)";
const FIRST_LEG = 200; // milliseconds, for a card that is moved and then goes home
const TOP = 200; // the layer of the first cards to leave
const ALL_BUT = 0.75; // of a flight's time, in which it covers 98% of its way
const LONGEST_TAKE_OFF = 200; // milliseconds
/** @type {Departure} */
const AT_ONCE = { wait: 0, layer: TOP };
const ORIGIN = { x: 0, y: 0 };

/** @type {Map<number, {from: Point, flight: Animation}>} Cards that have taken off, and are still in their old piles. */
const takenOff = new Map();

/** @param {Step} step */
export const isBackwards = ({ kind }) => kind === "undo" || kind === "go-back";
/** @param {Step} step */
const scaleOf = ({ kind }) => slowness() * (kind === "show-me" ? 2 : 1);

/**
 * When each card leaves: a run trails, and auto-played cards follow one another, quickening.
 * Each lies under those that leave before it. Taken back, they lie as they will in their columns.
 * @param {Step} step @param {Position} before
 */
function timetable(step, before) {
  const [{ shifts }, inTurn] = [step, !isBackwards(step)];
  /** @type {Map<number, Departure>} */
  const departures = new Map();
  let time = 0;
  for (const [turn, { cards }] of shifts.entries()) {
    for (const [at, card] of cards.entries()) {
      // A card that is moved and then auto-played is seen to make its move, over those that it uncovered.
      const stop = inTurn && departures.has(card) ? stopOf(card, shifts[0], before) : undefined;
      departures.set(card, {
        wait: time + 15 * at,
        layer: TOP + (inTurn ? (stop ? 52 : 0) - turn : Math.min(turn, 49)),
        stop,
      });
    }
    if (inTurn) time += turn ? Math.max(30, 72 - 2 * turn) : departures.has(shifts[1]?.cards[0]) ? FIRST_LEG : 130;
  }
  return departures;
}

/** @param {number} card @param {Step["shifts"][0]} move @param {Position} before */
function stopOf(card, { cards, target }, { piles }) {
  const depth = piles[target].length;
  return placeIn(target, depth + cards.indexOf(card), depth + cards.length);
}

/** Where a card seems to be, if its button rests at that place. @param {HTMLElement} button @param {Point} place */
function seenAt(button, place) {
  if (!flightOf(button) && !button.hasAttribute("data-drag")) return place;
  const { e, f } = new DOMMatrix(getComputedStyle(button).transform);
  return { x: place.x + e, y: place.y + f };
}

/** The cards that a step takes to another place, or to another height in their column.
 * @param {Step} step @param {Position} before @param {Position} after */
function tripsOf(step, before, after) {
  const departures = timetable(step, before);
  const stirred = [...changedPiles(after, before).flatMap((name) => before.piles[name]), ...onlyAtHome(before, after)];
  return [...new Set([...departures.keys(), ...stirred])]
    .map((card) => ({
      card,
      button: cardButton(card),
      place: placeOf(before, card),
      to: placeOf(after, card),
      departure: departures.get(card) ?? AT_ONCE,
      travels: departures.has(card) || pileWith(before, card) !== pileWith(after, card),
    }))
    .filter(({ travels, place, to }) => travels || Math.abs(place.y - to.y) > 0.5);
}

/**
 * Start the first cards of a step, and leave every button in its pile. Gives the milliseconds for
 * which that looks right: until they all but land, or other cards must move.
 * @param {Step} step @param {Position} before @param {Position} after
 */
export function takeOff(step, before, after) {
  const first = step.shifts.slice(0, isBackwards(step) ? undefined : 1).flatMap(({ cards }) => cards);
  const trips = tripsOf(step, before, after);
  const leaving = trips.filter(({ card }) => first.includes(card));
  const starts = leaving.map(({ button, place }) => seenAt(button, place));
  const ends = leaving.map(({ card, button, place, to, departure }, at) => {
    raise(button, departure.layer);
    button.removeAttribute("data-plain");
    const { flight, end } = send(button, [starts[at], to], place, departure, scaleOf(step));
    flight.onfinish = null; // it waits there, if the page is slow to catch up
    takenOff.set(card, { from: starts[at], flight });
    return end;
  });
  for (const { button } of leaving) uncover(button);
  const waits = trips.flatMap(({ card, departure }) => (first.includes(card) ? [] : departure.wait * scaleOf(step)));
  return Math.min(Math.max(...ends) * ALL_BUT, ...waits, LONGEST_TAKE_OFF);
}

/** @param {HTMLElement} leaving */
function uncover({ previousElementSibling: under }) {
  if (under instanceof HTMLElement && under.matches(".columns .card") && !flightOf(under)) under.dataset.whole = "";
}

/**
 * Send every card that a step displaces, for buttons that are about to be arranged as it leaves them.
 * Gives the milliseconds until all have landed.
 * @param {Step} step @param {Position} before @param {Position} after
 */
export function fly(step, before, after) {
  const all = tripsOf(step, before, after);
  const travellers = all.filter(({ travels }) => travels);
  if (isCalm()) return fade(travellers.map(({ button }) => button));
  const began = [...takenOff.values()][0]?.flight.startTime;
  const trips = all
    .filter(({ card, departure }) => departure.stop || !hasArrived(takenOff.get(card)?.flight))
    .map((trip) => ({ ...trip, from: takenOff.get(trip.card)?.from ?? seenAt(trip.button, trip.place) }));
  endTakeOffs();
  const ends = trips.map(({ card, button, from, to, departure, travels }) => {
    if (travels) {
      land([button]);
      raise(button, departure.layer);
      const under = cardUnder(after, card);
      if (under !== undefined && !travellers.some((other) => other.card === under)) approach(button, cardButton(under));
    }
    const { flight, end } = send(button, [from, to], to, departure, scaleOf(step));
    if (began && travels) flight.startTime = began;
    return end - Number(flight.currentTime);
  });
  if (!isBackwards(step)) keepCovered(travellers, step, before, after);
  return Math.max(0, ...ends);
}

/**
 * A card under one that waits its turn still looks covered, so it must show no slice of its picture.
 * In a finish it stays so until it lands, since a repaint for each card would drop frames.
 * @param {{card: number, departure: Departure}[]} travellers @param {Step} step @param {Position} before @param {Position} after
 */
function keepCovered(travellers, step, before, after) {
  for (const { card, departure } of travellers) {
    const under = cardUnder(before, card);
    const placeInRun = step.shifts[0]?.cards.indexOf(card) ?? 0;
    const waits = placeInRun < 0 || (placeInRun > 0 && departure.stop);
    if (under === undefined || !waits) continue;
    cardButton(under).dataset.plain = "";
    const wait = departure.wait * scaleOf(step) - Number(flightOf(cardButton(card))?.currentTime);
    if (!isWon(after)) setTimeout(() => cardButton(under).removeAttribute("data-plain"), wait);
  }
}

/** @param {Position} position @param {number} card */
function cardUnder(position, card) {
  const pile = position.piles[pileWith(position, card) ?? ""];
  return pile?.[pile.indexOf(card) - 1];
}

/** @param {Animation} [flight] */
const hasArrived = (flight) => (flight?.effect?.getComputedTiming().progress ?? 0) > ALL_BUT - 0.1;

/** End the flights that have only taken off. */
export function endTakeOffs() {
  land([...takenOff.keys()].map(cardButton));
  takenOff.clear();
}

/** Cards that were dropped on nothing glide back. @param {HTMLElement[]} buttons */
export function glideBack(buttons) {
  if (isCalm()) return fade(buttons);
  const starts = buttons.map((button) => seenAt(button, ORIGIN));
  land(buttons);
  for (const [at, button] of buttons.entries()) {
    raise(button, TOP);
    if (!at && button.previousElementSibling?.matches(".card")) approach(button, button.previousElementSibling);
    send(button, [starts[at], ORIGIN], ORIGIN, { wait: 15 * at, layer: TOP }, slowness());
  }
}

/**
 * Gives the flight, and the milliseconds until it ends.
 * @param {HTMLElement} button @param {[Point, Point]} way @param {Point} place Where the button rests.
 * @param {Departure} departure @param {number} scale
 */
function send(button, [from, to], place, { wait, stop }, scale) {
  /** @param {Point} point */
  const at = ({ x, y }) => ({ transform: `translate(${x - place.x}px,${y - place.y}px)`, easing: EASE_OUT });
  const leaves = stop ? Math.max(wait, FIRST_LEG) : wait;
  const end = leaves + Math.min(240, 160 + Math.hypot(from.x - to.x, from.y - to.y) / 8);
  const call = stop ? [FIRST_LEG, leaves].map((time) => ({ ...at(stop), offset: time / end })) : [];
  const delay = stop ? 0 : wait;
  const timing = { delay: delay * scale, duration: (end - delay) * scale };
  return { flight: launch(button, [at(from), ...call, at(to)], timing), end: end * scale };
}

/** @param {HTMLElement[]} buttons */
function fade(buttons) {
  land(buttons);
  if (slowness()) for (const button of buttons) button.animate({ opacity: [0, 1] }, 150);
  return 0;
}
