/**
 * Starts the table, and binds every event that it answers.
 *
 * @import { Game } from "../sync/store.js"
 * @import { Table } from "./state.js"
 */

import "../baseline.js";
import "../drifting-taps.js";
import * as logs from "../sync/logs.js";
import * as news from "../sync/news.js";
import { flush, startOutbox } from "../sync/outbox.js";
import { csrfToken } from "../sync/post.js";
import * as store from "../sync/store.js";
import { askBeforeLeaving } from "../sync/unstored.js";
import { keepTrail } from "../trail.js";
import { refreshBoard, takeBoard } from "./actions/asking.js";
import { tellOfEarlierWin } from "./actions/dealing.js";
import { lookAhead, startSolver, takeOver } from "./actions/help.js";
import { press } from "./actions/moving.js";
import { countUnsaved, keepClock } from "./actions/playing.js";
import * as syncing from "./actions/syncing.js";
import { afterFrame, board, byId, every, one, sheetShowing } from "./dom.js";
import { createDrawing } from "./draw/table.js";
import { onButton } from "./input/buttons.js";
import { onKey } from "./input/keyboard.js";
import { stopWaiting } from "./input/notation.js";
import { createPointer } from "./input/pointer.js";
import { hasLibraries } from "./libraries.js";
import { createTable, LAID } from "./state.js";
import { say } from "./words.js";

/** @param {Game} game @param {{isDrawn?: boolean}} [options] Whether the page shows it already. */
export function start(game, { isDrawn = false } = {}) {
  const pressed = one('[aria-pressed="true"]', board); // picked up before the script had loaded
  const sheet = sheetShowing();
  if (isDrawn && game.state.version) store.save(game);
  if (isDrawn) logs.adopt(game, board.dataset.log);

  const draw = createDrawing();
  const reader = byId("reader") ? import("../reader/table.js") : undefined;
  const table = createTable(game, (state, before) => {
    draw(state, before);
    if (state.step) table.teacher?.watch(state);
    if (state.step) reader?.then(({ drawPosition }) => drawPosition(state));
    if (state.step) afterFrame(() => lookAhead(table, state.game));
  });
  table.change({
    game: { ...game }, // a copy, so that all of it is drawn
    ...(isDrawn ? takeBoard(table) : { step: LAID }),
    ...countUnsaved(),
    sheet: sheet && sheetOf(sheet, game),
  });
  bindPlayer(table);
  bindOutbox(table);
  bindPage(table);
  reader?.then(({ begin }) => begin(table));
  byId("typed")?.addEventListener("submit", (event) => {
    event.preventDefault();
    reader?.then(({ obey }) => obey(table));
  });

  store.sweep();
  if (isDrawn && pressed) press(table, pressed);
  if (!csrfToken()) table.change({ message: { text: say("noCookies"), stays: true } });
  flush();
  startSolver(table);
  if (isDrawn) lookAhead(table);
  else if (!game.outbox.length) refreshBoard(table);
  if (!isDrawn) tellOfEarlierWin(table);
  return table;
}

/** A question that came with the page holds only for the game as it stands. @param {HTMLElement} dialog @param {Game} game */
function sheetOf(dialog, game) {
  const name = dialog.id.replace("-box", "");
  return /^(new|restart|resign)$/.test(name) ? { name, version: game.state.version } : { name };
}

/** @param {Table} table */
function bindPlayer(table) {
  const pointer = createPointer(table);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) => takeOver(table, event), true);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(type, pointer.dropSecondTap, true);
  }
  addEventListener("pointerdown", () => onAnyPress(table), true);
  board.addEventListener("touchmove", pointer.onTouchMove, { passive: false });
  board.addEventListener("touchend", pointer.onTouchEnd);
  board.addEventListener("pointerdown", pointer.onDown);
  board.addEventListener("click", pointer.onClick);
  board.addEventListener("contextmenu", pointer.onContextMenu);
  addEventListener("pointermove", pointer.onMove);
  addEventListener("pointerup", pointer.onUp);
  for (const type of ["pointercancel", "blur", "resize"]) addEventListener(type, pointer.cancel);
  addEventListener("keydown", (event) => onKey(table, event));
  document.addEventListener("click", (event) => onButton(table, event) && pointer.guardAgainstSecondTap(event));
  document.addEventListener("close", () => sheetShowing() || table.change({ sheet: null }), true);
  byId("message").addEventListener("click", () => table.change({ message: { text: "" } }));
  // When a notice or the message goes, a card may come to lie where it was.
  for (const row of every(".notices, .message-line")) row.addEventListener("click", pointer.guardAgainstSecondTap);
}

/** It puts out a lit card, and the focus ring. @param {Table} table */
function onAnyPress(table) {
  stopWaiting(table);
  if (table.state.lit || table.state.input !== "pointer") table.change({ lit: null, input: "pointer" });
}

/** @param {Table} table */
function bindOutbox(table) {
  startOutbox(hasLibraries);
  hasLibraries();
  // The outbox reads the stored games, which must have the last move by then.
  for (const type of ["htmx:beforeOnLoad", "visibilitychange", "pagehide"]) addEventListener(type, table.catchUp, true);
  board.addEventListener("htmx:beforeSwap", (event) => syncing.onBoard(table, event.detail));
  byId("act").addEventListener("htmx:configRequest", ({ detail }) => {
    detail.parameters.drawn = !table.state.isUnaided;
  });
  news.on("sending", () => table.change(countUnsaved()));
  news.on("saved", () => syncing.onSaved(table));
  news.on("refused", (detail) => syncing.onRefused(table, detail));
  news.on("recovered", (detail) => syncing.onRecovered(table, detail));
  news.on("failed", (reply) => syncing.onFailed(table, reply));
  store.watch((id) => syncing.onOtherTab(table, id));
}

/** The address names the game, since a won day's own address leads to its result. @param {Game} game */
function leaveTrail(game) {
  const url = new URL(game.url, location.href);
  if (game.rival) url.searchParams.set("challenge", game.rival);
  url.searchParams.set("game", game.id);
  keepTrail(store.isOpen(game) ? { table: { url: url.pathname + url.search, game: game.id } } : {});
}

/** @param {Table} table */
function bindPage(table) {
  askBeforeLeaving(byId("unstored").textContent);
  addEventListener("load", () => import("../offline/keep.js").catch(() => {}));
  addEventListener("load", () =>
    import("../fragments.js").then(({ guardFragments }) => guardFragments(byId("choose-box"))).catch(() => {}),
  );
  // The screen reader mode may have been turned on offline, so that the server made this page without its field.
  document.addEventListener("freecell:preferences", (event) => {
    if (/** @type {CustomEvent} */ (event).detail?.reader === "on" && !byId("command")) location.reload();
  });
  addEventListener("pagehide", () => keepClock(table));
  addEventListener("pagehide", () => leaveTrail(table.state.game));
  // Back from Settings, a page that the browser kept would have the old ones. A reload might post a form again.
  addEventListener("pageshow", ({ persisted }) => persisted && location.replace(location.pathname + location.search));
  document.addEventListener("visibilitychange", (event) => {
    table.change({ isVisible: !document.hidden });
    takeOver(table, event);
    if (document.hidden) keepClock(table);
    else syncing.onOtherTab(table, table.state.game.id);
  });
}
