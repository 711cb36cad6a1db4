/**
 * The keys. Tab, Enter and Space need no script: every card and place is a button.
 *
 * @import { Table } from "../state.js"
 * @typedef {(table: Table) => unknown} Command
 */

import { dismissBox } from "../actions/help.js";
import { pressPile, putBack } from "../actions/moving.js";
import { byId, endOf, every, focus, one, settings, sheetShowing } from "../dom.js";
import { actionFor } from "./buttons.js";
import { takeCount, typePile } from "./notation.js";
import * as readout from "./readout.js";

/** @type {Record<string, Command>} */
const SHORTCUTS = {
  h: (table) => (table.state.held ? pressPile(table, "h") : actionFor(table, "hint")(table)),
  e: readout.cells,
  f: readout.foundations,
  w: readout.find,
  "?": (table) => table.change({ sheet: { name: "keys" } }),
};

/** @type {Record<string, Command>} As in Windows. They work with single-key shortcuts turned off. */
const FUNCTION_KEYS = {
  F2: (table) => actionFor(table, "new")(table),
  F3: (table) => table.change({ sheet: { name: "choose", isByNumber: true } }),
  F4: () => byId("to-statistics").click(),
  F8: () => byId("box-go-back")?.click(),
};

// The keys that play or read the cards. Others, such as Ctrl+Z, are used beside a mouse.
const PLAYING = /^([1-8a-fw ]|Tab|Enter|Arrow\w+)$/;
const REPEATABLE = '.toolbar :is([data-action="undo"], [data-action="redo"])';

/** @param {Table} table @param {KeyboardEvent} event */
export function onKey(table, event) {
  if (isHeldOnButton(event)) return event.preventDefault();
  if (sheetShowing() || event.key === "Shift") return;
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  // The field of the screen reader mode keeps its keys. With nothing typed, Ctrl+Z is the game's.
  const field = /** @type {HTMLInputElement} */ (byId("command"));
  const isGames = event.key in FUNCTION_KEYS || (!isPlain && !field?.value && /^[zy]$/.test(nameOf(event)));
  if (event.target === field && !isGames) return;
  if (takeCount(table, isPlain && settings.shortcuts !== "off" ? nameOf(event) : "")) return event.preventDefault();
  const isPlaying = PLAYING.test(nameOf(event)) && isPlain;
  if (isPlaying && table.state.input !== "keys") table.change({ input: "keys" });
  const command = commandFor(table, event);
  if (!command) return;
  event.preventDefault();
  command(table);
}

/** A held key would go on to press whichever button got the focus next. @param {KeyboardEvent} event */
const isHeldOnButton = ({ repeat, key, target }) =>
  repeat && (key === "Enter" || key === " ") && target instanceof HTMLButtonElement && !target.matches(REPEATABLE);

/** @param {Table} table @param {KeyboardEvent} event @returns {Command | undefined} */
function commandFor(table, event) {
  const key = nameOf(event);
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
    return kind ? actionFor(table, kind) : undefined;
  }
  if (readout.spell(table, key)) return () => {};
  if (key === "Escape") return onEscape;
  if (key in FUNCTION_KEYS) return event.repeat || event.shiftKey ? undefined : FUNCTION_KEYS[key];
  if (key === "Backspace") return actionFor(table, "undo");
  if (key.startsWith("Arrow")) return one("#box:focus-within") ? undefined : () => focus(neighbour(key));
  if (settings.shortcuts === "off" || event.repeat) return undefined;
  if (event.shiftKey && /^[1-8]$/.test(key)) return () => readout.column(table, key);
  return /^[1-8a-d]$/.test(key) ? () => typePile(table, key) : SHORTCUTS[key];
}

/** What is printed on the key or, on a keyboard of another script, what a Latin one has there. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  if (/^[a-z\d?]$/i.test(key)) return key.toLowerCase();
  return (key.length === 1 && code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase()) || key;
}

/** @param {Table} table */
function onEscape(table) {
  const { drag, held, lit, box } = table.state;
  if (drag || lit) table.change({ drag: null, lit: null });
  else if (held) putBack(table);
  else if (box) dismissBox(table);
  else table.change({ sheet: { name: "menu" } });
}

/** The button that an arrow key leads to from the focused one. @param {string} key */
function neighbour(key) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const groups = [every(".cells .pile:not([hidden])"), every(".foundations .pile")];
  const [upper, columns] = [(settings.hand === "left" ? groups.reverse() : groups).flat(), every(".columns .pile")];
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
