/**
 * Tapping and dragging, by mouse, pen or touch.
 *
 * @import { Table } from "../state.js"
 * @typedef {{face: DOMRect, piles: {name: string, box: DOMRect}[]}} Layout The dragged card's place, and every pile's.
 * @typedef {object} Gesture From a press to its release.
 * @property {PointerEvent} down
 * @property {HTMLElement} button
 * @property {string} mark The game's at the press. If it changes, or a sheet opens, the gesture does nothing.
 * @property {Layout} [layout] Once it has gone too far to be a tap.
 */

import { isLegal } from "../../engine/rules.js";
import { move, press, putBack, runFrom, send } from "../actions/moving.js";
import { board, endOf, every, settings } from "../dom.js";
import { markOf, positionOf } from "../games.js";

const DOUBLE_TAP = { time: 300, distance: 12 };
const CARD_SHAPE = 1.4; // height over width

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
/** Enter, Space and assistive technology click with no pointer. @param {MouseEvent} event */
const isPointerless = (event) => event.type === "click" && !event.detail;
/** @param {Event} event @param {string} selector */
const within = (event, selector) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));

/** The listeners, for start.js to bind. @param {Table} table */
export function createPointer(table) {
  /** @type {Gesture | null} */
  let gesture = null;
  let [frame, lastRelease] = [0, -Infinity];
  const guard = createDoubleTapGuard();

  /** @param {PointerEvent} event */
  const gestureOf = (event) =>
    gesture?.down.pointerId === event.pointerId && gesture.mark === markOf(table.state.game) && !table.state.sheet
      ? gesture
      : null;

  function cancel() {
    gesture = null;
    cancelAnimationFrame(frame);
    if (table.state.drag) table.change({ drag: null, held: null });
  }

  return {
    ...guard,
    cancel,
    /** @param {PointerEvent} event */
    onDown(event) {
      if (event.button || !event.isPrimary || within(event, "dialog")) return;
      cancel();
      const button = buttonAt(event, Boolean(table.state.held));
      if (button) gesture = { down: event, button, mark: markOf(table.state.game) };
      else if (table.state.held) putBack(table);
    },
    /** @param {PointerEvent} event */
    onMove(event) {
      const moving = gestureOf(event);
      if (!moving) return;
      if (!moving.layout && distance(moving.down, event) > (event.pointerType === "touch" ? 8 : 5)) lift(table, moving);
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => follow(table, moving, event));
    },
    /** @param {PointerEvent} event */
    onUp(event) {
      lastRelease = event.timeStamp;
      const ended = gestureOf(event);
      if (!ended) return;
      if (ended.layout) drop(table, ended, event);
      else if (tap(table, ended.button)) guard.guardAgainstSecondTap(event);
      cancel();
    },
    /** @param {MouseEvent} event */
    onClick(event) {
      const button = within(event, ".pile button");
      if (!button) return;
      event.preventDefault();
      if (isPointerless(event) || event.timeStamp - lastRelease > 1000) press(table, button);
    },
    /** @param {MouseEvent} event */
    onContextMenu: (event) => within(event, "dialog") || event.preventDefault(),
  };
}

/** @param {Table} table @param {HTMLElement} button */
const tap = (table, button) => (settings.tap === "pick" || table.state.held ? press : send)(table, button);

/** @param {Table} table @param {Gesture} gesture */
function lift(table, gesture) {
  gesture.layout = measure(gesture.button);
  const run = runFrom(table, gesture.button);
  if (!("refusal" in run)) table.change({ held: null, drag: { run, dx: 0, dy: 0 } });
  else if (!table.state.held) send(table, gesture.button); // which says why not
}

/**
 * The drag with the pointer here, and the pile that its cards mostly cover. Over their own, they stay.
 * @param {Table} table @param {Gesture} gesture @param {PointerEvent} event
 */
function dragTo({ state: { drag, game } }, { down, layout }, event) {
  if (!drag || !layout) return null;
  const [{ run }, dx, dy] = [drag, event.clientX - down.clientX, event.clientY - down.clientY];
  const [piles, position] = [overlapped(layout, dx, dy), positionOf(game)];
  const over = piles[0] === run.source ? undefined : piles.find((target) => isLegal(position, { ...run, target }));
  return { run, dx, dy, over, nearest: piles[0] };
}

/** @param {Table} table @param {Gesture} gesture @param {PointerEvent} event */
function follow(table, gesture, event) {
  const drag = dragTo(table, gesture, event);
  if (drag) table.change({ drag });
}

/** A drop on a pile that will not take the cards is tried all the same, to say why not.
 * @param {Table} table @param {Gesture} gesture @param {PointerEvent} event */
function drop(table, gesture, event) {
  const drag = dragTo(table, gesture, event);
  const target = drag?.over ?? drag?.nearest;
  if (drag && target && target !== drag.run.source) move(table, { ...drag.run, target });
}

/**
 * The button that lies at a point once every card has landed: one in flight takes no taps.
 * @param {PointerEvent} event @param {boolean} isHolding Then the space under a pile counts as its end.
 */
function buttonAt({ clientX: x, clientY: y, target }, isHolding) {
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
function measure(card) {
  const { x, y, width } = /** @type {Element} */ (card.parentElement).getBoundingClientRect();
  const piles = every(".pile", board).map((pile) => ({
    name: pile.id.endsWith("-home") ? "h" : pile.id[1],
    box: pile.getBoundingClientRect(),
  }));
  return { face: new DOMRect(x, y + card.offsetTop, width, width * CARD_SHAPE), piles };
}

/** The piles that the dragged card overlaps, the most overlapped first. @param {Layout} layout @param {number} dx @param {number} dy */
function overlapped({ face, piles }, dx, dy) {
  /** @param {{box: DOMRect}} pile */
  const overlap = ({ box }) =>
    Math.max(0, Math.min(face.right + dx, box.right) - Math.max(face.left + dx, box.left)) *
    Math.max(0, Math.min(face.bottom + dy, box.bottom) - Math.max(face.top + dy, box.top));
  return piles
    .filter(overlap)
    .sort((a, b) => overlap(b) - overlap(a))
    .map(({ name }) => name);
}

/** The second half of a double tap would land on the card or the box that the first uncovered. */
function createDoubleTapGuard() {
  /** @type {MouseEvent | null} */
  let first = null;
  let isSecond = false;
  return {
    /** @param {MouseEvent} event */
    guardAgainstSecondTap(event) {
      first = isPointerless(event) ? null : event;
    },
    /** @param {MouseEvent} event */
    dropSecondTap(event) {
      if (event.type === "pointerdown") {
        const isSoon = first && event.timeStamp - first.timeStamp < DOUBLE_TAP.time;
        isSecond = Boolean(first && isSoon && distance(first, event) < DOUBLE_TAP.distance);
        if (!isSecond) first = null;
      }
      if (!isSecond || isPointerless(event)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
