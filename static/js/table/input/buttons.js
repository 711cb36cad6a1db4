/**
 * The buttons around the cards. Each is a form's button, which the script answers instead.
 *
 * @import { Table } from "../state.js"
 */

import { tellEveryTab } from "../../sync/news.js";
import { backToStart, newDeal, nextDeal, resign, restart } from "../actions/dealing.js";
import { dismissBox, requestHelp, showTheWay } from "../actions/help.js";
import { act } from "../actions/playing.js";
import { share } from "../actions/sharing.js";
import { byId, focus } from "../dom.js";
import { say } from "../words.js";
import { holds } from "./hits.js";
import { isUnsteady } from "./repeat-guard.js";

/** @type {Record<string, (table: Table, button: HTMLElement) => unknown>} By `data-action`. */
const ACTIONS = {
  menu: (table) => table.change({ sheet: { name: "menu" } }),
  keys: (table) => table.change({ sheet: { name: "keys" } }),
  new: (table) => newDeal(table, false),
  "give-up": (table) => newDeal(table, true),
  next: (table, button) => nextDeal(table, Number(button.dataset.deal)),
  restart: (table, button) => restart(table, Boolean(button.closest("#restart-box"))),
  resign: (table, button) => resign(table, Boolean(button.closest("#resign-box"))),
  "to-start": backToStart,
  share,
  hint: (table) => requestHelp(table, "hint"),
  undo: (table) => act(table, "undo"),
  redo: (table) => act(table, "redo"),
  "go-back": (table, button) => act(table, "go-back", { steps: Number(button.dataset.steps) }),
  "show-me": showTheWay,
  "keep-playing": dismissBox,
  "tap-picks": makeTapsPick,
  dismiss(table) {
    table.change({ warning: null });
    focus(byId("title"));
  },
};

/** htmx saves the setting, by the button's own attributes. @param {Table} table @param {HTMLElement} button */
function makeTapsPick(table, button) {
  tellEveryTab("setting", { name: "tap", value: "pick" });
  focus(byId("title"));
  button.addEventListener("htmx:afterRequest", () => document.dispatchEvent(new Event("freecell:preferences")));
  table.change({ message: { text: say("tapPicks") } });
}

/** Returns whether a second tap would be a slip, as when a dialog has come or gone. @param {Table} table @param {MouseEvent} event */
export function onButton(table, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = /** @type {HTMLElement | null} */ (target.closest("button[data-action]"));
  const action = ACTIONS[button?.dataset.action ?? ""];
  if (button && action) {
    event.preventDefault();
    const wasInDialog = button.closest("dialog");
    table.change({ sheet: null });
    action(table, button);
    return Boolean(wasInDialog || table.state.sheet || isUnsteady());
  }
  // A click on a dialog's backdrop is reported as one on the dialog.
  if (target.matches(".sheet") && !holds(target.getBoundingClientRect(), event)) table.change({ sheet: null });
  return false;
}
