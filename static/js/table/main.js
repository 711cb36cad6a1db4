/**
 * Starts the table: decides whether the page or this browser has the later news of the game.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import "../baseline.js";
import * as logs from "../sync/logs.js";
import { flush } from "../sync/outbox.js";
import { csrfToken } from "../sync/post.js";
import * as store from "../sync/store.js";
import { now } from "../sync/time.js";
import { askBeforeLeaving } from "../sync/unstored.js";
import * as boxes from "./boxes.js";
import { again, isAtStake } from "./controls.js";
import { board, byId, every, settings } from "./dom.js";
import * as hand from "./hand.js";
import * as help from "./help.js";
import "./keyboard.js";
import * as session from "./session.js";
import { say, show } from "./words.js";

/** The page may come from a cache, or have been made before the outbox was emptied.
 * @param {Game} served */
function latest(served) {
  const waiting = store.all().filter(({ outbox }) => outbox.length);
  const resumed = "resumed" in settings && waiting.find(store.isOpen);
  if (resumed) return resumed;
  const ours = store.all().filter(({ start }) => start === served.start);
  const copy = ours.find(({ id }) => id === served.id);
  const isAhead = copy && (copy.outbox.length > 0 || copy.state.version > served.state.version);
  const wanted = new URLSearchParams(location.search).get("game");
  const named = ours.find(({ id }) => id === wanted);
  if (named && (named !== copy ? named.outbox.length : isAhead)) return named;
  const isReplaced = copy && !store.isOpen(copy) && waiting.some(({ replaces }) => replaces === served.id);
  if (copy && (isAhead || (isReplaced && !named))) return [copy, ...ours].find(store.isOpen) ?? again(copy);
  const unsent = ours.find((game) => store.isOpen(game) && store.isNewerThan(game, performance.timeOrigin));
  if (unsent && unsent !== copy && store.isOpen(served) && wanted !== served.id) return unsent;
  if (copy && store.isOpen(served)) served.state.clock = Math.max(served.state.clock, copy.state.clock);
  served.touched = copy?.touched ?? now();
  return served;
}

/** Warn of the game that a first move would give up, which the server may not know of yet.
 * @param {Game} game */
function warn(game) {
  if (game.state.version || game.start.startsWith("board:")) return;
  const held = store.all().find((other) => store.isOpen(other) && store.handOf(other) === store.handOf(game));
  const named = store.load(game.replaces?.split(".")[0] ?? "");
  if (held && (held.outbox.length || byId("shell"))) {
    game.replaces = isAtStake(held) ? `${held.id}.${held.state.version}` : "";
    byId("at-risk-game").textContent = held.title;
    every("#at-risk a")[0].setAttribute("href", held.url);
  } else if (named && !store.isOpen(named)) {
    game.replaces = ""; // it has ended here
  }
  byId("at-risk").hidden = !game.replaces;
}

/** @param {Game} game @param {boolean} [drawn] The page shows it already. */
export function start(game, drawn = false) {
  const [pressed] = every('[aria-pressed="true"]', board);
  if (drawn && game.state.version) store.save(game);
  if (drawn) logs.adopt(game, board.dataset.log);
  askBeforeLeaving(byId("unstored").textContent ?? "");
  warn(game);
  session.use(game, drawn);
  session.listen();
  store.sweep();
  if (drawn) boxes.notice();
  if (drawn && pressed) hand.press(pressed); // picked up before the script had loaded
  if (!csrfToken()) show(say("noCookies"), true);
  flush();
  if (drawn) help.lookIfWanted();
  else if (!game.outbox.length) help.refresh();
}

addEventListener("load", () => import("../app/keep.js").catch(() => {}));

// The offline table is started by offline.js.
if (!byId("shell")) {
  const served = store.fromBoard(board);
  served.rival = /** @type {HTMLInputElement} */ (every('[name="rival"]')[0]).value;
  const game = latest(served);
  start(game, game === served);
}
