/**
 * Events in the game on the table. Each shows at once, and joins the stored outbox.
 *
 * @import { Event, Shift } from "../../engine/history.js"
 * @import { Refusal } from "../../engine/rules.js"
 * @import { Game } from "../../sync/store.js"
 * @import { Table } from "../state.js"
 * @typedef {{move?: string, steps?: number, auto?: boolean, clock?: null, isTyped?: boolean}} Details
 */

import { apply } from "../../engine/history.js";
import { isCalm } from "../../speed.js";
import { flush, flushInTurn, isGathering } from "../../sync/outbox.js";
import * as store from "../../sync/store.js";
import { now } from "../../sync/time.js";
import { afterFrame, hinted, settings } from "../dom.js";
import { takeOff } from "../draw/motion.js";
import { lookOf, positionOf } from "../games.js";
import { timePlayed } from "../state.js";
import { describeStep, explain, say } from "../words.js";

const FIRST_FRAME = 20; // milliseconds for a frame to reach the screen

export const countUnsaved = () => ({ unsaved: { events: store.countUnsent(), areDue: !isGathering() } });

/** Say why not. @param {Table} table @param {Refusal} refusal @returns {false} */
export function refuse(table, refusal) {
  table.change({ message: { text: explain(refusal), isRefusal: true } });
  return false;
}

const isAuto = () => settings.home !== "hand";

/** @param {Table} table @param {string} kind @param {Details} [details] @returns {Event} */
export const newEvent = (table, kind, details) => ({
  id: store.newId(),
  kind,
  at: now(),
  clock: timePlayed(table.state),
  auto: isAuto(),
  ...details,
});

/**
 * Add an event to the game. Returns whether the rules allowed it. Its cards take off at once. All else
 * is put off until they land, which saves the page a layout, unless something uses the table sooner.
 * @param {Table} table @param {string} kind @param {Details} [details]
 */
export function act(table, kind, details) {
  const { game, unsaved, box, lit, message } = table.state;
  const result = apply(game.state, { kind, auto: isAuto(), ...details });
  if ("refusal" in result || !result.shifts.length || isCalm()) return record(table, kind, details);
  const wait = takeOff({ kind, shifts: result.shifts }, positionOf(game), positionOf(result));
  table.change({ isTakingOff: true, unsaved: { ...unsaved, events: unsaved.events + 1 } });
  const isUrgent = !store.isOpen(result) || box || lit || message.text || hinted("source");
  const finish = () => record(table, kind, details) || table.change(countUnsaved());
  table.putOff(finish, Math.max(isUrgent ? 0 : wait, FIRST_FRAME));
  return true;
}

/**
 * Store and draw an event, or the same one several times. Returns whether the rules allowed it.
 * @param {Table} table @param {string} kind @param {Details} [details]
 */
export function record(table, kind, { isTyped, ...details } = {}, times = 1) {
  if (takeStored(table)) return false;
  let { game, message, announcement } = table.state;
  const helped = game.state.version ? [] : hintedAtSameStart(game);
  if (helped.length)
    game = { ...game, hints: [...(game.hints ?? []), ...helped.flatMap((other) => hintsOf(table, other))] };
  /** @type {Shift[]} */
  const shifts = [];
  for (let count = 0; count < times; count++) {
    const event = newEvent(table, kind, details);
    const result = apply(game.state, event);
    if ("refusal" in result) return refuse(table, result);
    const state = { ...result.state, clock: event.clock ?? game.state.clock };
    game = { ...game, state, outbox: [...game.outbox, event], touched: event.at };
    shifts.push(...result.shifts);
  }
  store.save(game);
  for (const { id } of helped) store.remove(id);
  const [before, after] = [positionOf(table.state.game), positionOf(game)];
  if (shifts.length) announcement = { text: times > 1 ? say("atStart") : describeStep(kind, shifts, before, after) };
  if (shifts.length && kind !== "show-me") message = { text: "" };
  table.change({ game, step: { kind, shifts, isTyped }, message, announcement, ...countUnsaved() });
  afterFrame(store.isOpen(game) ? flushInTurn : flush);
  return true;
}

/**
 * Before its first move a game has a new id on each page. Its first move takes in the hints of
 * the others, so that neither a reload nor a second tab wipes one from the record.
 * @param {Game} game
 */
const hintedAtSameStart = ({ id, start }) =>
  store.withUnbegun().filter((other) => !other.state.version && other.start === start && other.id !== id);

/** Those that wait to be sent, or else one to stand for those that have been. @param {Table} table @param {Game} other */
const hintsOf = (table, other) => (other.hints?.length ? other.hints : [{ ...newEvent(table, "hint"), version: 0 }]);

/** Returns false if another tab has moved the game on, so that the hint is of no use. @param {Table} table */
export function logHint(table) {
  if (takeStored(table)) return false;
  const { hints = [], state } = table.state.game;
  const hint = { ...newEvent(table, "hint"), version: state.version };
  const game = { ...table.state.game, hints: [...hints, hint], helped: true };
  if (!state.version) game.touched = hint.at;
  store.save(game);
  table.change({ game, ...countUnsaved() });
  flush();
  return true;
}

/**
 * Take up what the outbox or another tab has stored of the game. Returns whether the cards had to move.
 * @param {Table} table
 */
export function takeStored(table) {
  const { game } = table.state;
  const stored = store.load(game.id);
  if (!stored) return false;
  // Storage is not atomic between tabs: an acknowledgement there can overwrite a move made here.
  const lost = game.state.version - stored.state.version;
  if (lost > 0 && lost <= game.outbox.length && store.isOpen(stored)) {
    store.save(game);
    flush();
    return false;
  }
  // Until the first move, which challenge a game answers is up to the table that shows it.
  const ours = !stored.state.version && { ...game, hints: stored.hints };
  if (stored !== game) table.change({ game: ours || stored });
  return lookOf(table.state.game) !== lookOf(game);
}

/** Change what is stored of the game, other than by an event. @param {Table} table @param {Partial<Game>} changes */
export function amend(table, changes) {
  takeStored(table);
  const game = { ...table.state.game, ...changes };
  if (game.state.version) store.save(game);
  table.change({ game });
}

/** Store the time played since the last move. @param {Table} table */
export function keepClock(table) {
  if (!store.load(table.state.game.id) || takeStored(table) || !store.isOpen(table.state.game)) return;
  amend(table, { state: { ...table.state.game.state, clock: timePlayed(table.state) } });
}
