/**
 * Where a card rests in a position. It is worked out as table.css does it, from boxes that are
 * measured when the table changes size, so that a move need not lay the page out to find its way.
 *
 * @import { Position } from "../../engine/packing.js"
 * @typedef {{x: number, y: number}} Point
 */

import { COLUMNS, pileWith, SUITS, suitOf } from "../../engine/packing.js";
import { board, every, pileOf } from "../dom.js";

/** @type {{boxes: Record<string, DOMRect>, strip: number, room: number} | undefined} `room` is for a column's strips. */
let geometry;

function measure() {
  const boxes = Object.fromEntries(every(".pile", board).map((pile) => [pile.id[1], pile.getBoundingClientRect()]));
  boxes.table = board.getBoundingClientRect();
  const [{ flexBasis, paddingBottom }, tall] = [getComputedStyle(pileOf("1")), boxes[SUITS[0]].height];
  geometry = { boxes, strip: parseFloat(flexBasis), room: boxes[1].height - parseFloat(paddingBottom) - tall };
  return geometry;
}

const watcher = new ResizeObserver(measure);
for (const part of [board, ...every(".pile", board)]) watcher.observe(part);

/** @param {string} name A cell, a column, a suit, or `table` for the whole board. */
export const boxOf = (name) => (geometry ?? measure()).boxes[name];

/** @param {string} name A cell, a column or a suit. @param {number} at @param {number} count Cards in the pile. @returns {Point} */
export function placeIn(name, at = 0, count = 1) {
  const { boxes, strip, room } = geometry ?? measure();
  const { x, y } = boxes[name];
  return { x, y: at && COLUMNS.includes(name) ? y + at * Math.min(strip, room / (count - 1)) : y };
}

/** @param {Position} position @param {number} card */
export function placeOf(position, card) {
  const name = pileWith(position, card);
  if (!name) return placeIn(SUITS[suitOf(card)]);
  return placeIn(name, position.piles[name].indexOf(card), position.piles[name].length);
}
