/**
 * What lies under a pointer, or under a dragged card.
 *
 * @typedef {{name: string, box: DOMRect}} Pile
 */

import { holds } from "../../pointing.js";
import { board, endOf, every, faceOf } from "../dom.js";
import { flightOf } from "../draw/flights.js";

/**
 * The button that lies at a point once every card has landed: one in flight takes no taps.
 * @param {MouseEvent} event @param {boolean} isHolding Then the space under a pile counts as its end.
 */
export function buttonAt(event, isHolding) {
  const direct = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".pile button"));
  if (direct && !flightOf(direct)) return direct;
  const pile = every(".pile", board).find((each) => holds(each.getBoundingClientRect(), event));
  const under = pile && every("button", pile).findLast((button) => holds(faceOf(button), event));
  return under ?? (pile && isHolding ? endOf(pile) : null);
}

/** @returns {Pile[]} */
export const measurePiles = () =>
  every(".pile", board).map((pile) => ({
    name: pile.id.endsWith("-home") ? "h" : pile.id[1],
    box: pile.getBoundingClientRect(),
  }));

/**
 * The piles that a face overlaps once it is moved so far, the most overlapped first.
 * @param {Pile[]} piles @param {DOMRect} face @param {number} dx @param {number} dy
 */
export function overlapped(piles, face, dx, dy) {
  /** @param {Pile} pile */
  const overlap = ({ box }) =>
    Math.max(0, Math.min(face.right + dx, box.right) - Math.max(face.left + dx, box.left)) *
    Math.max(0, Math.min(face.bottom + dy, box.bottom) - Math.max(face.top + dy, box.top));
  return piles
    .filter(overlap)
    .sort((a, b) => overlap(b) - overlap(a))
    .map(({ name }) => name);
}
