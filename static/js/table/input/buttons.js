/**
 * The buttons around the cards. Each is a form's button, which the script answers instead.
 *
 * @import { Action, Sheet, Table } from "../state.js"
 */

import { distance, holds, isUnsteady } from "../../pointing.js";
import { backToStart, newDeal, nextDeal, resign, restart } from "../actions/dealing.js";
import { dismissBox, requestHelp, showTheWay } from "../actions/help.js";
import { act } from "../actions/playing.js";
import { share } from "../actions/sharing.js";
import { isPointerless } from "./repeat-guard.js";

const SAME_SPOT = 20;

/** @type {WeakMap<Sheet, MouseEvent>} The click that opened each sheet. */
const openers = new WeakMap();

/** @type {Record<string, Action>} By `data-action`. */
const ACTIONS = {
  menu: (table) => table.change({ sheet: { name: "menu" } }),
  choose: (table) => table.change({ sheet: { name: "choose" } }),
  keys: (table) => table.change({ sheet: { name: "keys" } }),
  new: (table) => newDeal(table, false),
  "give-up": (table) => newDeal(table, true),
  next: (table, button) => nextDeal(table, Number(button?.dataset.deal)),
  restart: (table, button) => restart(table, Boolean(button?.closest("#restart-box"))),
  resign: (table, button) => resign(table, Boolean(button?.closest("#resign-box"))),
  "to-start": backToStart,
  share,
  hint: (table) => requestHelp(table, "hint"),
  undo: (table) => act(table, "undo"),
  redo: (table) => act(table, "redo"),
  "go-back": (table, button) => act(table, "go-back", { steps: Number(button?.dataset.steps) }),
  "show-me": showTheWay,
  "keep-playing": dismissBox,
  "reader-mode": () => import("../../reader/switch.js").then(({ switchMode }) => switchMode()),
};

/** What a button does. Keys and typed commands do the same. @param {Table} table @param {string} name */
export const actionFor = (table, name) => table.teacher?.actions?.[name] ?? ACTIONS[name];

/** With very large text a question fills the screen, and an answer may lie where it was asked for.
 * @param {Table} table @param {MouseEvent} event */
function isWhereItWasAsked({ state: { sheet } }, event) {
  const opener = sheet && openers.get(sheet);
  return opener && !isPointerless(event) && distance(opener, event) < SAME_SPOT;
}

/** Returns whether a second tap would be a slip, as when a dialog has come or gone. @param {Table} table @param {MouseEvent} event */
export function onButton(table, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = /** @type {HTMLElement | null} */ (target.closest("button[data-action]"));
  const action = actionFor(table, button?.dataset.action ?? "");
  if (button && action) {
    event.preventDefault();
    if (button.closest(".question") && isWhereItWasAsked(table, event)) return false;
    const wasInDialog = button.closest("dialog");
    table.change({ sheet: null });
    const hasMoved = action(table, button) === true;
    const sheet = hasMoved ? null : table.state.sheet;
    if (sheet && !isPointerless(event)) openers.set(sheet, event);
    return Boolean(wasInDialog || sheet || isUnsteady());
  }
  // A click on a dialog's backdrop is reported as one on the dialog. A question waits for its answer.
  const isBeside = target.matches(".sheet:not(.question)") && !holds(target.getBoundingClientRect(), event);
  if (isBeside) table.change({ sheet: null });
  return isBeside || Boolean(target.closest('[method="dialog"] button'));
}
