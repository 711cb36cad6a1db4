/**
 * The keys. Tab, Enter and Space need no script: every card and place is a button.
 *
 * @import { Table } from "../state.js"
 * @typedef {(table: Table) => unknown} Command
 */

import { dismissBox, requestHelp } from "../actions/help.js";
import { pressPile, putBack } from "../actions/moving.js";
import { act } from "../actions/playing.js";
import { endOf, every, focus, one, settings, sheetShowing } from "../dom.js";
import * as readout from "./readout.js";

/** @type {Record<string, Command>} */
const SHORTCUTS = {
  h: (table) => (table.state.held ? pressPile(table, "h") : requestHelp(table, "hint")),
  e: readout.cells,
  f: readout.foundations,
  w: readout.find,
  "?": (table) => table.change({ sheet: { name: "keys" } }),
};

/** @param {Table} table @param {KeyboardEvent} event */
export function onKey(table, event) {
  const command = !sheetShowing() && commandFor(table, event);
  if (!command) return;
  event.preventDefault();
  command(table);
}

/** @param {Table} table @param {KeyboardEvent} event @returns {Command | undefined} */
function commandFor(table, event) {
  const key = nameOf(event);
  if (event.altKey || key === "Shift") return undefined;
  if (event.ctrlKey || event.metaKey) {
    const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    return kind ? () => act(table, kind) : undefined;
  }
  if (readout.spell(table, key)) return () => {};
  if (key === "Escape") return onEscape;
  if (key === "Backspace") return () => act(table, "undo");
  if (key.startsWith("Arrow")) return one("#box:focus-within") ? undefined : () => focus(neighbour(key));
  if (settings.shortcuts === "off" || event.repeat) return undefined;
  if (event.shiftKey && /^[1-8]$/.test(key)) return () => readout.column(table, key);
  return /^[1-8a-d]$/.test(key) ? () => pressPile(table, key) : SHORTCUTS[key];
}

/** What is printed on the key or, on a keyboard of another script, what a Latin one has there. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  return (key.length === 1 && code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase()) || key;
}

/** @param {Table} table */
function onEscape(table) {
  const { drag, held, box } = table.state;
  if (drag) table.change({ drag: null });
  else if (held) putBack(table);
  else if (box) dismissBox(table);
  else table.change({ sheet: { name: "menu" } });
}

/** The button that an arrow key leads to from the focused one. @param {string} key */
function neighbour(key) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const [upper, columns] = [every(".cells .pile:not([hidden]), .foundations .pile"), every(".columns .pile")];
  const ring = [...upper, ...columns];
  const at = ring.findIndex((pile) => pile.contains(focused));
  if (at < 0) return endOf(columns[0]);
  const sideways = { ArrowLeft: ring.length - 1, ArrowRight: 1 }[key];
  if (sideways) return endOf(ring[(at + sideways) % ring.length]);
  if (at < upper.length) return key === "ArrowDown" ? endOf(columns[at]) : null;
  if (key === "ArrowDown") return focused.nextElementSibling;
  const above = focused.previousElementSibling;
  return above?.matches("button") ? above : endOf(upper[Math.min(at - upper.length, upper.length - 1)]);
}
