/**
 * What lies under the pointer, and under a dragged card.
 *
 * @typedef {{face: DOMRect, piles: {name: string, box: DOMRect}[]}} Layout The dragged card's place, and every pile's.
 */

import { board, endOf, every } from "../dom.js";

const CARD_SHAPE = 1.4; // height over width

/**
 * The button that lies at a point once every card has landed: one in flight takes no taps.
 * @param {PointerEvent} event @param {boolean} isHolding Then the space under a pile counts as its end.
 */
export function buttonAt({ clientX: x, clientY: y, target }, isHolding) {
  const direct = /** @type {Element} */ (target).closest(".pile button");
  if (direct && !direct.getAnimations().length) return /** @type {HTMLElement} */ (direct);
  for (const pile of every(".pile", board)) {
    const box = pile.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) continue;
    const under = every("button", pile).findLast((button) => button.offsetTop <= y - box.top);
    if (under && y - box.top <= under.offsetTop + box.width * CARD_SHAPE) return under;
    return isHolding ? endOf(pile) : null;
  }
  return null;
}

/** @param {HTMLElement} card @returns {Layout} */
export function measure(card) {
  const { x, y, width } = /** @type {Element} */ (card.parentElement).getBoundingClientRect();
  const piles = every(".pile", board).map((pile) => ({
    name: pile.id.endsWith("-home") ? "h" : pile.id[1],
    box: pile.getBoundingClientRect(),
  }));
  return { face: new DOMRect(x, y + card.offsetTop, width, width * CARD_SHAPE), piles };
}

/** The piles that the dragged card overlaps, the most overlapped first. @param {Layout} layout @param {number} dx @param {number} dy */
export function overlapped({ face, piles }, dx, dy) {
  /** @param {{box: DOMRect}} pile */
  const overlap = ({ box }) =>
    Math.max(0, Math.min(face.right + dx, box.right) - Math.max(face.left + dx, box.left)) *
    Math.max(0, Math.min(face.bottom + dy, box.bottom) - Math.max(face.top + dy, box.top));
  return piles
    .filter(overlap)
    .sort((a, b) => overlap(b) - overlap(a))
    .map(({ name }) => name);
}
