/**
 * A hint: the marks on its cards, an arrow between them, and its sentence close by. The marks may
 * also come with the server's board.
 *
 * @import { Position } from "../../engine/packing.js"
 */

import { arrowPath } from "../../arrow.js";
import { readMove } from "../../engine/history.js";
import { suitOf } from "../../engine/packing.js";
import { check } from "../../engine/rules.js";
import { board, byId, cardButton, clearMarks, endOf, every, faceOf, hinted, homeButton, pileOf } from "../dom.js";

const MARGIN = 20; // under the cards, with room for a column's number

const arrow = byId("hint-arrow");
const message = byId("message");
// The cards move when the window turns, or a notice comes or goes.
const watcher = new ResizeObserver(() => drawArrow());

/** @param {Position} position @param {string} word */
export function markHint(position, word) {
  const move = check(position, readMove(word));
  if ("refusal" in move) return;
  const [card] = position.piles[move.source].slice(-move.count);
  wipeHint(true);
  cardButton(card).dataset.hint = "source";
  (move.target === "h" ? homeButton(suitOf(card)) : endOf(pileOf(move.target))).dataset.hint = "target";
}

/** @param {boolean} isForHint Another is about to be marked. */
export function wipeHint(isForHint) {
  clearMarks("data-hint");
  if (isForHint) board.getAnimations({ subtree: true }); // lets the blink end, so that it starts again
  if (!arrow.firstChild) return;
  watcher.disconnect();
  arrow.replaceChildren();
  arrow.setAttribute("hidden", "");
  message.removeAttribute("style");
}

/** Draw the arrow of the hint that is marked, if there is one. */
export function drawArrow() {
  const [source, target] = [hinted("source"), hinted("target")];
  if (!source || !target) return;
  if (!arrow.firstChild) watcher.observe(board);
  arrow.removeAttribute("hidden");
  const [origin, from, to] = [arrow.getBoundingClientRect(), faceOf(source), faceOf(target)];
  // It keeps off the ranks, which are at the left. The first card of a run shows only its strip.
  const isSteep = Math.abs(to.x - from.x) < from.width * 1.5 && Math.abs(to.y - from.y) > from.height;
  const isRun = Boolean(source.nextElementSibling);
  const [x, y] = [isRun || isSteep ? 0.85 : 0.5, isRun ? source.offsetHeight * 0.8 : from.height * 0.62];
  const start = { x: from.x + from.width * x - origin.x, y: from.y + y - origin.y };
  const end = { x: to.x + to.width * (isSteep ? 0.75 : 0.5) - origin.x, y: to.y + to.height * 0.62 - origin.y };
  arrow.replaceChildren(arrowPath(start, end, from.width));
  placeMessage(origin.x + (start.x + end.x) / 2);
}

/** Bring the sentence up under the arrow, as high as it can go and hide no card. @param {number} middle */
function placeMessage(middle) {
  const line = /** @type {Element} */ (message.parentElement).getBoundingClientRect();
  const { offsetWidth: width, offsetLeft, offsetTop } = message;
  const columns = every(".columns .pile", board).map((pile) => faceOf(endOf(pile)));
  const centred = Math.max(line.left, Math.min(middle - width / 2, line.right - width));
  /** @param {number} left */
  const topAt = (left) =>
    MARGIN + Math.max(...columns.map((end) => (end.right > left && end.left < left + width ? end.bottom : 0)));
  const lowest = line.top + offsetTop;
  const left = [centred, line.left, line.right - width].find((each) => topAt(each) <= lowest) ?? centred;
  message.style.transform = `translate(${left - line.left - offsetLeft}px,${Math.min(topAt(left) - lowest, 0)}px)`;
}
