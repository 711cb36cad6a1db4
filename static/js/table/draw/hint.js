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
addEventListener("resize", () => message.matches(".shown") && !hinted("source") && placeMessage());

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
  message.classList.remove("in-row");
}

/** Draw the arrow of the hint that is marked, if there is one. */
export function drawArrow() {
  const [source, target] = [hinted("source"), hinted("target")];
  if (!source || !target) return;
  if (!arrow.firstChild) watcher.observe(board);
  arrow.removeAttribute("hidden");
  const [origin, from, to] = [arrow.getBoundingClientRect(), faceOf(source), faceOf(target)];
  // It keeps off the card's rank: upwards it starts from the top edge, and a run's first card shows only its strip.
  const isUpwards = from.y - to.y > Math.max(from.height, Math.abs(to.x - from.x) / 2);
  const isRun = Boolean(source.nextElementSibling);
  const [x, y] = isUpwards ? [0.8, 0] : isRun ? [0.85, source.offsetHeight * 0.8] : [0.5, from.height * 0.62];
  const start = { x: from.x + from.width * x - origin.x, y: from.y + y - origin.y };
  const end = { x: to.x + to.width * (isUpwards ? 0.65 : 0.5) - origin.x, y: to.y + to.height * 0.62 - origin.y };
  arrow.replaceChildren(arrowPath(start, end, from.width));
  placeMessage(origin.x + (start.x + end.x) / 2);
}

/**
 * Move the message sideways, if it would hide a column's free card.
 * @param {number} [middle] Of an arrow. The message then comes up under it, as high as it can.
 */
export function placeMessage(middle) {
  message.removeAttribute("style");
  if (!message.matches(".floating:not(.in-row)")) return;
  const line = /** @type {Element} */ (message.parentElement).getBoundingClientRect();
  const { offsetWidth: width, offsetLeft, offsetTop } = message;
  const columns = every(".columns .pile", board).map((pile) => faceOf(endOf(pile)));
  const centred = Math.max(line.left, Math.min((middle ?? line.x + line.width / 2) - width / 2, line.right - width));
  /** @param {number} left */
  const topAt = (left) =>
    MARGIN + Math.max(...columns.map((end) => (end.right > left && end.left < left + width ? end.bottom : 0)));
  const lowest = line.top + offsetTop;
  const left = [centred, line.left, line.right - width].find((each) => topAt(each) <= lowest) ?? centred;
  // A hint stays until the next move, so if it has no clear place the columns make room for it.
  if (middle !== undefined && topAt(left) - MARGIN > lowest) return message.classList.add("in-row");
  const rise = middle === undefined ? 0 : Math.min(topAt(left) - lowest, 0);
  message.style.setProperty("--shift", `translate(${left - line.left - offsetLeft}px,${rise}px)`);
}
