/**
 * Keeps the table in step with the server's answers, and with other tabs.
 *
 * @import { News } from "../../sync/news.js"
 * @import { Table } from "../state.js"
 */

import { isWaiting } from "../../sync/outbox.js";
import { markIn } from "../../sync/post.js";
import * as store from "../../sync/store.js";
import { board, isReload, one } from "../dom.js";
import { prepareForChange } from "../draw/cards.js";
import { isInPlay, isOrdinary, lookOf } from "../games.js";
import { LAID } from "../state.js";
import { say } from "../words.js";
import { askToLook, refreshBoard, takeBoard } from "./asking.js";
import { amend, countUnsaved, takeStored } from "./playing.js";

/**
 * Let htmx swap the server's board or receipt in only if it shows the game as it is drawn, so that no card snaps back.
 * Nor may it take away help that is showing.
 * @param {Table} table @param {GlobalEventHandlersEventMap["htmx:beforeSwap"]["detail"]} swap
 */
export function onBoard(table, swap) {
  takeStored(table);
  const { game, hintsAsked, advice, box } = table.state;
  const sender = swap.requestConfig.elt;
  const isAnswer = sender.dataset.sends === "hints";
  const wouldWipeHint = sender.dataset.sends === "looks" && (hintsAsked.length || one("[data-hint]"));
  const wouldWipeAdvice = !isAnswer && (advice?.hint || (advice?.verdict === "lost" && box));
  const isCurrent = markIn(swap.xhr) === `${game.id}.${board.dataset.version}` && !isWaiting(game);
  const isReceipt = swap.target !== board;
  swap.shouldSwap = isCurrent && (isReceipt || !(wouldWipeHint || wouldWipeAdvice));
  if (!swap.shouldSwap || isReceipt) return;
  swap.isError = false;
  const restoreFocus = prepareForChange(isAnswer);
  const afterSwap = () => {
    restoreFocus();
    table.change(takeBoard(table, isAnswer));
    if (game.playsOn && table.state.served?.data.verdict === "winnable") amend(table, { playsOn: false });
    if (table.state.served?.data.leftover && !game.leftover) amend(table, { leftover: true });
    askToLook(table);
  };
  sender.addEventListener("htmx:afterRequest", afterSwap, { once: true });
}

/** @param {Table} table */
export function onSaved(table) {
  takeStored(table);
  table.change(countUnsaved());
}

/** @param {Table} table @param {News["refused"] & {isFromOtherTab?: true}} news */
export function onRefused(table, { id, game: theirs, message, isGone, wasGivenUp, isFromOtherTab }) {
  const { game } = table.state;
  // A restart that came too late gives way to the game that it would have ended.
  const undoesRestart = wasGivenUp && theirs.start === game.start && store.isOpen(theirs) && !game.state.version;
  const isOurs = id === game.id || undoesRestart;
  const text = isOurs || isGone ? message : say(wasGivenUp ? "notGivenUp" : "yielded");
  table.change({ ...(isOurs && { game: theirs, step: LAID }), message: { text, stays: true }, ...countUnsaved() });
  if (isOurs && isFromOtherTab) refreshBoard(table);
}

/** @param {Table} table @param {News["recovered"] & {isFromOtherTab?: true}} news */
export function onRecovered(table, { id, game: kept, isFromOtherTab }) {
  const { game } = table.state;
  if (id === game.id) {
    table.change({ game: kept, step: lookOf(kept) === lookOf(game) ? null : LAID });
    if (kept.state.version > game.state.version) table.change({ message: { text: say("diverged"), stays: true } });
    if (isOrdinary(kept) && !isOrdinary(game)) table.change({ message: { text: say("notDaily"), stays: true } });
    if (isFromOtherTab) refreshBoard(table);
  }
  if (kept.id !== id && !kept.leftover) {
    table.change({ message: { text: say(store.isOpen(kept) ? "bothKept" : "keptApart"), stays: true } });
  }
  table.change(countUnsaved());
}

/** A proxy may stand in front of two releases, so a page that has just reloaded does not do so again. */
const isJustReloaded = () => isReload() && performance.now() < 60_000;

/** A reason is given once, however often the outbox is tried. @param {Table} table @param {News["failed"]} reply */
export function onFailed(table, { status, reason }) {
  const isOldRelease = status === 412 && reason;
  if (isOldRelease && !isJustReloaded()) return location.reload();
  const told = table.state.failure?.reason ?? "";
  const isNew = reason && reason !== told;
  table.change({ failure: { reason: reason || told }, ...(isNew && { message: { text: reason } }), ...countUnsaved() });
}

/** @param {Table} table @param {string} id The game that it has stored. */
export function onOtherTab(table, id) {
  const [{ game }, theirs] = [table.state, store.load(id)];
  // Another tab has begun the deal that this one was only showing, or has restarted it.
  const isFree = !game.state.version || game.state.outcome === "given-up";
  if (isFree && id !== game.id && theirs?.start === game.start && isInPlay(theirs)) {
    table.change({ game: theirs, step: LAID });
  }
  const hasMoved = takeStored(table);
  table.change(countUnsaved());
  if ((hasMoved || game.outbox.length) && !table.state.game.outbox.length) refreshBoard(table);
}
