/**
 * Where a tap, a drop or a key becomes a move: picking cards up, putting them down, and sending them.
 * Those that can move cards return whether they did.
 *
 * @import { Move, Refusal } from "../../engine/rules.js"
 * @import { Run, Table } from "../state.js"
 */

import { writeMove } from "../../engine/history.js";
import { CELLS, fromCode } from "../../engine/packing.js";
import { bestMove, check, isLegal, runLength, topOf } from "../../engine/rules.js";
import { isOpen } from "../../sync/store.js";
import { hinted } from "../dom.js";
import { positionOf } from "../games.js";
import { say } from "../words.js";
import { act, refuse } from "./playing.js";

/**
 * The cards from a button's on, or why they can't be lifted.
 * @param {Table} table @param {HTMLElement} button @returns {Run & {count: number} | Refusal}
 */
export function runFrom({ state: { game } }, { dataset: { card, pile = "", slot } }) {
  if (!isOpen(game)) return { refusal: "GameOver" };
  const { home, piles } = positionOf(game);
  if (pile === "h" || (slot === "h" && home.some(Boolean))) return { refusal: "StaysHome" };
  if (!card) return { refusal: "NothingThere" };
  const count = piles[pile].length - piles[pile].indexOf(fromCode(card));
  return count > runLength(piles[pile]) ? { refusal: "NotARun" } : { source: pile, count };
}

/** Make a move, or say why not. @param {Table} table @param {Move | Refusal} wish @param {import("./playing.js").Details} [details] */
export function move(table, wish, details) {
  const checked = "refusal" in wish ? wish : check(positionOf(table.state.game), wish);
  if ("refusal" in checked) return refuse(table, checked);
  return (table.teacher?.allows?.(checked) ?? true) && act(table, "move", { ...details, move: writeMove(checked) });
}

/** The hinted move, if this is one of the cards that the hint lights. @param {Table} table @param {HTMLElement} button */
function hintedMove(table, button) {
  const [source, target] = [hinted("source"), hinted("target")?.dataset];
  if (!source || !target || !button.matches('[data-hint="source"], [data-hint="source"] ~ .card')) return null;
  const run = runFrom(table, source);
  return "refusal" in run ? run : { ...run, target: target.pile ?? target.slot ?? "" };
}

/** Send a card where the hint says, or else where it best can go. @param {Table} table @param {HTMLElement} button */
export function send(table, button) {
  const run = runFrom(table, button);
  if ("refusal" in run) return Boolean(button.dataset.card) && run.refusal !== "GameOver" && refuse(table, run);
  return move(table, hintedMove(table, button) ?? bestMove(positionOf(table.state.game), run.source, run.count));
}

/** A double click, as in Windows: a free card goes home, or else to a cell. @param {Table} table @param {HTMLElement} button */
export function sendAway(table, button) {
  const [run, position] = [runFrom(table, button), positionOf(table.state.game)];
  if ("refusal" in run) return refuse(table, run);
  const targets = CELLS.includes(run.source) ? ["h"] : ["h", ...CELLS];
  const away = targets.map((target) => ({ ...run, target })).find((each) => isLegal(position, each));
  return away ? move(table, away) : putBack(table);
}

/** Pick up, or put down. @param {Table} table @param {HTMLElement} button */
export function press(table, button) {
  const { held } = table.state;
  if (held) return putDown(table, held, button.dataset.pile ?? button.dataset.slot ?? "");
  const run = runFrom(table, button);
  return "refusal" in run ? refuse(table, run) : pickUp(table, run);
}

/** The same, by a pile's name in the notation. @param {Table} table @param {string} name */
export function pressPile(table, name) {
  const { game, held } = table.state;
  const pile = positionOf(game).piles[name];
  if (held) return putDown(table, held, name, true);
  if (!isOpen(game)) return refuse(table, { refusal: "GameOver" });
  if (pile?.length) return pickUp(table, { source: name });
  return refuse(table, { refusal: pile ? "NothingThere" : "NoSuchCell" });
}

/** @param {Table} table */
export function putBack(table) {
  table.change({ held: null, announcement: { text: say("putBack") } });
  return false;
}

/** @param {Table} table @param {Run} run */
function pickUp(table, run) {
  const pile = positionOf(table.state.game).piles[run.source];
  const cards = pile.slice(-(run.count ?? runLength(pile)));
  const text = say(cards.length > 1 ? "pickedUpRun" : "pickedUp", { card: cards[0], last: topOf(cards) });
  table.change({ held: run, announcement: { text } });
  return false;
}

/** @param {Table} table @param {Run} held @param {string} target */
export function putDown(table, held, target, isTyped = false) {
  if (target === held.source) return putBack(table);
  const hasMoved = move(table, { ...held, target }, { isTyped });
  if (!hasMoved) table.change({ held: null });
  return hasMoved;
}
