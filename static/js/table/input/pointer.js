/**
 * Tapping, holding and dragging, by mouse, pen or touch.
 *
 * @import { Table } from "../state.js"
 * @import { Pile } from "./hits.js"
 * @typedef {object} Gesture From a press to its release.
 * @property {PointerEvent} down
 * @property {HTMLElement} button
 * @property {string} mark The game's at the press. If it changes, or a sheet opens, the gesture does nothing.
 * @property {{face: DOMRect, piles: Pile[]}} [layout] Where the card and the piles lie, once the pointer has moved.
 * @property {boolean} [hasLeft] The pointer has been off its card, so this is no tap.
 * @property {boolean} [isLook] It has shown a covered card, so this is no tap either.
 */

import { fromCode } from "../../engine/packing.js";
import { isLegal } from "../../engine/rules.js";
import { distance, holds, isUnsteady } from "../../pointing.js";
import { move, press, putBack, runFrom, send, sendAway } from "../actions/moving.js";
import { faceOf, isReading, settings } from "../dom.js";
import { markOf, positionOf } from "../games.js";
import { buttonAt, measurePiles, overlapped } from "./hits.js";
import { createRepeatGuard, follows, isPointerless } from "./repeat-guard.js";

const RIGHT = 2; // the mouse button
const HOLD = 500; // milliseconds on a covered card before it shows
const DRIFT = 16; // a tap at a card's edge may slip this far off it; twice as far for unsteady hands
const DOUBLE_CLICK = { time: 500, distance: 12 };
const COVERED = ".columns .card:not(:last-child)";

/** @param {Event} event @param {string} selector */
const within = (event, selector) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));

/** The listeners, for start.js to bind. @param {Table} table */
export function createPointer(table) {
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {PointerEvent | null} The end of a tap that moved nothing. */
  let lastTap = null;
  let [holding, released] = [0, -Infinity];
  const guard = createRepeatGuard();

  /** @param {PointerEvent} event */
  const gestureOf = (event) =>
    gesture?.down.pointerId === event.pointerId && gesture.mark === markOf(table.state.game) && !table.state.sheet
      ? gesture
      : null;

  function forget() {
    clearTimeout(holding);
    gesture = null;
  }

  function cancel() {
    if (table.state.drag) table.change({ drag: null, held: null });
    if (gesture?.isLook) table.change({ lit: null });
    forget();
  }

  return {
    ...guard,
    cancel,
    /** @param {PointerEvent} event */
    onDown(event) {
      const { held, game } = table.state;
      const button = within(event, "dialog") ? undefined : buttonAt(event, Boolean(held));
      // A hand that rests on the felt disturbs nothing, and nor does a second finger during a drag.
      if (button === undefined || (!event.isPrimary && (!button || table.state.drag))) return;
      cancel();
      if (!button) return held && !event.button && putBack(table);
      const begun = { down: event, button, mark: markOf(game), isLook: event.button === RIGHT };
      if (begun.isLook ? !light(table, button) : event.button) return;
      gesture = begun;
      const look = () => (begun.isLook = Boolean(gestureOf(event)) && !gesture?.hasLeft && light(table, button));
      // However slow, a press on a card that can move, or that can be played on, is a tap.
      if (!begun.isLook && !held && "refusal" in runFrom(table, button)) holding = setTimeout(look, HOLD);
    },
    /** @param {PointerEvent} event */
    onMove(event) {
      const moving = gestureOf(event);
      if (moving && !moving.down.button) follow(table, moving, event);
    },
    /** @param {PointerEvent} event */
    onUp(event) {
      const [ended, previous] = [gestureOf(event), lastTap];
      [released, lastTap] = [event.timeStamp, null];
      if (!ended) return;
      let hasMoved = false;
      if (ended.down.button === RIGHT) {
        ended.isLook = event.timeStamp - ended.down.timeStamp > HOLD; // after a quick click, the card stays lit
      } else if (ended.hasLeft) {
        hasMoved = drop(table, ended, event);
      } else if (!ended.isLook) {
        const face = isUnsteady() ? faceOf(ended.button) : undefined;
        hasMoved = tap(table, ended.button, follows(previous, ended.down, DOUBLE_CLICK));
        if (hasMoved || isUnsteady()) guard.guardCard(event, ended.button, face);
        if (!hasMoved) lastTap = event;
      }
      if (hasMoved) forget();
      else cancel();
    },
    /** A quick drag would else be taken for a fling, which the next tap only stops. @param {TouchEvent} event */
    onTouchMove: (event) => gesture && event.cancelable && event.preventDefault(),
    /** The mouse events that would follow a tap delay its frame, and focus the card that it uncovers. @param {TouchEvent} event */
    onTouchEnd: (event) => within(event, ".pile") && event.cancelable && event.preventDefault(),
    /** @param {MouseEvent} event */
    onClick(event) {
      const button = within(event, ".pile button");
      if (!button) return;
      event.preventDefault();
      if (isPointerless(event) || event.timeStamp - released > 1000) press(table, button);
    },
    /** It also comes from the keyboard's menu key. @param {MouseEvent} event */
    onContextMenu(event) {
      if (within(event, "dialog")) return;
      event.preventDefault();
      if (!gesture) light(table, within(event, ".card"));
    },
  };
}

/** Show a covered card whole. Returns whether it is one. @param {Table} table @param {HTMLElement | null} button */
function light(table, button) {
  if (!button?.matches(COVERED)) return false;
  table.change({ lit: { card: fromCode(button.dataset.card ?? "") }, drag: null });
  return true;
}

/** Returns whether cards moved. @param {Table} table @param {HTMLElement} button @param {boolean} isDouble */
function tap(table, button, isDouble) {
  if (table.state.drag) table.change({ drag: null });
  // Some screen readers' clicks look like taps.
  const picks = settings.tap === "pick" || isReading();
  if (isDouble && picks && button.dataset.card) return sendAway(table, button);
  return (picks || table.state.held ? press : send)(table, button);
}

/** Browsers send one move for each frame. @param {Table} table @param {Gesture} gesture @param {PointerEvent} event */
function follow(table, gesture, event) {
  const [{ down, button }, { held }] = [gesture, table.state];
  const travel = distance(down, event);
  const isStarting = !gesture.layout && travel > (event.pointerType === "touch" ? 8 : 5);
  if (isStarting) gesture.layout = { face: faceOf(button), piles: measurePiles() };
  const isLeaving =
    !gesture.hasLeft && gesture.layout && travel > DRIFT * (isUnsteady() ? 2 : 1) && !holds(gesture.layout.face, event);
  if (isLeaving) gesture.hasLeft = true;
  // A press that may yet be a tap must not drop what is picked up, nor end a look.
  if (held || gesture.isLook ? isLeaving : isStarting) {
    const run = runFrom(table, button);
    if (!("refusal" in run)) table.change({ held: null, lit: null, drag: { run, dx: 0, dy: 0 } });
  }
  if (isLeaving && !table.state.drag && !held && !gesture.isLook && "refusal" in runFrom(table, button)) {
    send(table, button); // which says why not
  }
  const drag = dragTo(table, gesture, event);
  if (drag) table.change({ drag });
}

/**
 * The drag with the pointer here, and the pile that its cards mostly cover. Over their own, they stay.
 * @param {Table} table @param {Gesture} gesture @param {PointerEvent} event
 */
function dragTo({ state: { drag, game } }, { down, layout, hasLeft }, event) {
  if (!drag || !layout) return null;
  const [{ run }, dx, dy] = [drag, event.clientX - down.clientX, event.clientY - down.clientY];
  const [piles, position] = [hasLeft ? overlapped(layout.piles, layout.face, dx, dy) : [], positionOf(game)];
  const over = piles[0] === run.source ? undefined : piles.find((target) => isLegal(position, { ...run, target }));
  return { run, dx, dy, over, nearest: piles[0] };
}

/** A drop on a pile that will not take the cards is tried all the same, to say why not. Returns whether they moved.
 * @param {Table} table @param {Gesture} gesture @param {PointerEvent} event */
function drop(table, gesture, event) {
  const drag = dragTo(table, gesture, event);
  const target = drag?.over ?? drag?.nearest;
  return drag && target && target !== drag.run.source ? move(table, { ...drag.run, target }) : false;
}
