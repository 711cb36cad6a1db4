/** Tapping and dragging, by mouse, pen or touch. */

import "../baseline.js";
import { board, byId, cardButton, endOf, every, settings, sound } from "./dom.js";
import * as hand from "./hand.js";
import { animate } from "./motion.js";
import * as session from "./session.js";
import { show } from "./words.js";

const DOUBLE_TAP = { time: 300, distance: 12 };

/**
 * @typedef {{name: string, box: DOMRect}} Area
 * @typedef {object} Drag
 * @property {Required<import("./hand.js").Held>} run
 * @property {HTMLElement[]} cards
 * @property {DOMRect} face Where the first card lay.
 * @property {Area[]} areas
 * @property {Map<string, HTMLElement>} targets
 * @type {{down: PointerEvent, button: HTMLElement, drag?: Drag | null} | null}
 */
let gesture = null;
/** @type {MouseEvent | undefined} */
let firstTap;
let lastPointer = -Infinity;
let frame = 0;

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
/** @param {Element} pile */
const nameOf = (pile) => (pile.id.length > 2 ? "h" : pile.id[1]);

/** The button that lies at a point once every card has landed: one in flight takes no taps.
 * @param {PointerEvent} event */
function buttonAt({ clientX: x, clientY: y, target }) {
  const direct = /** @type {Element} */ (target).closest(".pile button");
  if (direct && !direct.getAnimations().length) return /** @type {HTMLElement} */ (direct);
  for (const pile of every(".pile", board)) {
    const box = pile.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) continue;
    const under = every("button", pile).findLast((button) => button.offsetTop <= y - box.top);
    const isBelow = !under || y - box.top > under.offsetTop + box.width * 1.4;
    return isBelow ? (hand.isHolding() ? endOf(pile) : null) : under;
  }
  return null;
}

/** @param {HTMLElement} button @returns {Drag | null} */
function lift(button) {
  const run = hand.runFrom(button);
  if ("refusal" in run) return hand.isHolding() || hand.send(button), null;
  hand.letGo();
  const cards = session.position().piles[run.source].slice(-run.count).map(cardButton);
  for (const card of cards) for (const flight of card.getAnimations()) flight.cancel();
  const { x, y, width } = button.getBoundingClientRect();
  const areas = every(".pile", board).map((pile) => ({ name: nameOf(pile), box: pile.getBoundingClientRect() }));
  for (const card of cards) card.dataset.drag = "";
  sound("pick");
  return { run, cards, face: new DOMRect(x, y, width, width * 1.4), areas, targets: hand.markTargets(run) };
}

/** The piles that the dragged card overlaps, the most overlapped first.
 * @param {Drag} drag @param {number} dx @param {number} dy */
function overlapped({ face, areas }, dx, dy) {
  /** @param {Area} area */
  const overlap = ({ box }) =>
    Math.max(0, Math.min(face.right + dx, box.right) - Math.max(face.left + dx, box.left)) *
    Math.max(0, Math.min(face.bottom + dy, box.bottom) - Math.max(face.top + dy, box.top));
  return areas.filter(overlap).sort((a, b) => overlap(b) - overlap(a)).map(({ name }) => name);
}

/** The legal pile that would take the drop. Cards that are mostly still on their own pile, and
 * are let go there, stay. @param {Drag} drag @param {string[]} piles */
const landing = ({ run, targets }, piles) =>
  piles[0] === run.source ? undefined : piles.find((name) => targets.has(name));

/** @param {PointerEvent} event */
function onMove(event) {
  if (gesture?.down.pointerId !== event.pointerId) return;
  const { down } = gesture;
  if (gesture.drag === undefined && distance(down, event) > (event.pointerType === "touch" ? 8 : 5)) {
    gesture.drag = lift(gesture.button);
  }
  const drag = gesture?.drag;
  if (!drag) return;
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
    for (const card of drag.cards) card.style.transform = `translate(${dx}px,${dy}px)`;
    const drop = landing(drag, overlapped(drag, dx, dy));
    for (const [name, button] of drag.targets) button.dataset.target = name === drop ? "drop" : "legal";
  });
}

/** @param {PointerEvent} event */
function onUp(event) {
  lastPointer = event.timeStamp;
  if (gesture?.down.pointerId !== event.pointerId) return;
  const { down, button, drag } = gesture;
  if (drag) {
    const piles = overlapped(drag, event.clientX - down.clientX, event.clientY - down.clientY);
    const target = landing(drag, piles) ?? piles[0];
    if (target && target !== drag.run.source) hand.play({ ...drag.run, target });
  } else if (drag === undefined) {
    tap(button, event);
  }
  cancel();
}

/** @param {HTMLElement} button @param {PointerEvent} event */
function tap(button, event) {
  const picks = settings.tap === "pick" || hand.isHolding();
  if (picks ? hand.press(button) : hand.send(button)) ignoreSecondTap(event);
}

/** The second half of a double tap would land on the card or the box that the first uncovered.
 * @param {MouseEvent} event */
export function ignoreSecondTap(event) {
  firstTap = event.type === "click" && !event.detail ? undefined : event;
}

let isSecondTap = false;

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  if (event.type === "pointerdown") {
    const isSoon = firstTap && event.timeStamp - firstTap.timeStamp < DOUBLE_TAP.time;
    isSecondTap = Boolean(firstTap && isSoon && distance(firstTap, event) < DOUBLE_TAP.distance);
    if (!isSecondTap) firstTap = undefined; // after a tap elsewhere, the next is no half of a double tap
  }
  if (!isSecondTap || (event.type === "click" && !event.detail)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** End the gesture; cards still in the air glide back. Returns whether there were any. */
export function cancel() {
  const drag = gesture?.drag;
  gesture = null;
  cancelAnimationFrame(frame);
  if (!drag) return false;
  hand.letGo();
  if (board.querySelector("[data-drag]")) animate(() => {}, [drag.cards]);
  return true;
}

board.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary || /** @type {Element} */ (event.target).closest("dialog")) return;
  cancel();
  const button = buttonAt(event);
  if (button) gesture = { down: event, button };
  else if (hand.isHolding()) hand.putBack();
});
board.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest(".pile button");
  if (!button) return;
  event.preventDefault();
  // Enter, Space and assistive technology click with no pointer.
  if (!event.detail || event.timeStamp - lastPointer > 1000) hand.press(/** @type {HTMLElement} */ (button));
});
board.addEventListener("contextmenu", (event) => {
  if (!(/** @type {Element} */ (event.target).closest("dialog"))) event.preventDefault();
});
byId("message").classList.add("floating");
byId("message").addEventListener("click", () => show(""));
// When a notice or the message goes, a card may come to lie where it was.
for (const row of every(".notices, .message-line")) row.addEventListener("click", ignoreSecondTap);
for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) addEventListener(type, dropSecondTap, true);
addEventListener("pointermove", onMove);
addEventListener("pointerup", onUp);
for (const type of ["pointercancel", "blur", "resize"]) addEventListener(type, cancel);
session.events.addEventListener("change", cancel);
