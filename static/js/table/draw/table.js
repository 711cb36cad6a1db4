/**
 * Draws the table: whatever differs between two states. Nothing here changes the state.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { Sheet, State } from "../state.js"
 * @typedef {object} Memory What drawing keeps from one change to the next.
 * @property {Record<string, number>} timers
 * @property {Set<string>} told What has been read out of the box that is showing.
 * @property {Element | null} beforeBox What had the focus before the box took it.
 */

import { IMPOSSIBLE, isStuck, isWon } from "../../engine/rules.js";
import { hasUnstoredMoves } from "../../sync/store.js";
import { board, byId, every, focus, one, setAttribute, sheetShowing, siteName } from "../dom.js";
import { dealOf, isOrdinary, positionOf } from "../games.js";
import { timePlayed } from "../state.js";
import { clockText } from "../words.js";
import { drawAdvice } from "./advice.js";
import { closeBox, greetBox, openBox } from "./box.js";
import { drawHeld, drawStep, keepOursOverSwaps, sound } from "./cards.js";

const SLOW_SAVE = 1500; // milliseconds before "Not saved yet" shows
// What only the server's board can say. It is out of date once a card has moved.
const SERVED = ["ask", "line", "back", "message", "saved", "log", "leftover", "shareText", "shareUrl"];

/** @returns {(state: State, before: State) => void} */
export function createDrawing() {
  /** @type {Memory} */
  const memory = { timers: {}, told: new Set(), beforeBox: null };
  keepOursOverSwaps();
  byId("message").classList.add("floating");
  byId("at-risk").hidden = true; // until the state has a warning

  return (state, before) => {
    /** @param {(keyof State)[]} parts */
    const changed = (...parts) => parts.some((part) => state[part] !== before[part]);
    if (changed("sheet")) drawSheet(state.sheet, state.game);
    if (changed("message")) drawMessage(state, memory);
    if (changed("announcement")) announce(byId("announcer"), state.announcement.text);
    if (state.step) drawGame(state, memory);
    else if (changed("served")) greetBox(memory, state.served?.isAnswer);
    else if (changed("box") && !state.box) closeBox(memory);
    if (changed("advice", "served")) drawAdvice(state, changed("advice"), memory);
    if (before.box === "lost" && !state.box && document.activeElement === document.body) focus(byId("title"));
    if (changed("held", "drag")) drawHeld(state, before);
    if (changed("warning")) drawWarning(state);
    if (changed("game")) drawSurroundings(state.game, before.game);
    if (changed("unsaved", "failure", "hintsAsked")) drawUnsaved(state, memory);
    if (changed("clock", "served")) drawClock(state, memory);
  };
}

/** @param {State} state @param {Memory} memory */
function drawGame(state, memory) {
  const { game, step, box } = state;
  // Giving up is followed at once by the next deal, or the next page.
  if (!step || step.kind === "give-up") return;
  closeBox(memory);
  const landing = drawStep(game, step, box, memory);
  const [{ moves, version }, position] = [game.state, positionOf(game)];
  const [status, verdict] = isWon(position)
    ? ["won", "winnable"]
    : isStuck(position)
      ? ["stuck", "lost"]
      : ["playing", "unknown"];
  for (const name of SERVED) delete board.dataset[name];
  Object.assign(board.dataset, { deal: dealOf(game) || "", moves, version, state: status, verdict });
  byId("moves").textContent = `${moves}`;
  if (byId("title").textContent !== game.title) {
    byId("title").textContent = game.title;
    document.title = `${game.title} · ${siteName}`;
  }
  if (box) openBox(memory, box, game, landing);
  if (step.kind === "dealt" && document.activeElement === document.body) focus(byId("title"));
}

/** The toolbar, the notices and the address. @param {Game} game @param {Game} before */
function drawSurroundings(game, before) {
  const { done, undone, outcome, version } = game.state;
  for (const [action, isPossible] of Object.entries({ undo: done, redo: undone, hint: true })) {
    const button = one(`.toolbar [data-action="${action}"]`);
    if (button) setAttribute(button, "aria-disabled", !(isPossible && outcome === "open") && "true");
  }
  if (version || game.start !== before.start) {
    for (const notice of every(".notice:not(#at-risk, .lasting)")) notice.hidden = true;
  }
  if (version) byId("at-risk").hidden = true;
  byId("leftover").hidden = !game.leftover || !/open|won/.test(outcome);
  byId("impossible").hidden = version > 0 || !IMPOSSIBLE.includes(dealOf(game));
  syncAddress(game);
}

/** @param {Game} game */
function syncAddress({ id, url: path, rival, state }) {
  const url = new URL(path, location.href);
  if (rival) url.searchParams.set("challenge", rival);
  if (location.search.includes(`game=${id}`) || /won|shown/.test(state.outcome)) url.searchParams.set("game", id);
  // `/daily/` stays as it is until the first move, so that a reload after midnight gives the new day.
  const isToday = location.pathname === "/daily/" && url.pathname.startsWith("/daily/") && !url.search;
  if (url.href !== location.href && !(isToday && !state.version)) history.replaceState(null, "", url);
}

/** @param {State} state */
function drawWarning({ warning }) {
  byId("at-risk").hidden = !warning;
  if (warning?.title) byId("at-risk-game").textContent = warning.title;
  if (warning?.url) one("#at-risk a").setAttribute("href", warning.url);
}

/** @param {Sheet | null} sheet @param {Game} game */
function drawSheet(sheet, game) {
  const dialog = sheet && /** @type {HTMLDialogElement} */ (byId(`${sheet.name}-box`));
  if (dialog?.open) return;
  sheetShowing()?.close();
  byId("restart-daily").hidden = isOrdinary(game);
  byId("to-start").hidden = !game.state.done;
  const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
  if (sheet?.text) field.value = sheet.text;
  dialog?.showModal();
  if (sheet?.text) field.select();
}

/** @param {HTMLElement} region @param {string} text */
function announce(region, text) {
  // A live region says nothing unless its text changes.
  if (text || region.textContent) region.textContent = text && region.textContent === text ? `${text}\u00a0` : text;
}

/** @param {State} state @param {Memory} memory */
function drawMessage({ message: { text, stays, isRefusal } }, { timers }) {
  clearTimeout(timers.message);
  announce(byId("message"), text);
  if (text && !stays) timers.message = setTimeout(() => announce(byId("message"), ""), 3000 + 60 * text.length);
  if (isRefusal) sound("refuse");
}

/** @param {State} state @param {Memory} memory */
function drawUnsaved({ unsaved, failure, hintsAsked }, { timers }) {
  /** @param {boolean} isShown */
  const mark = (isShown) => {
    byId("unsaved").hidden = !isShown;
    byId("unstored").hidden = !isShown || !hasUnstoredMoves();
  };
  board.dataset.pending = `${unsaved.events + hintsAsked.length}`;
  if (unsaved.events) {
    timers.unsaved ||= setTimeout(() => mark(true), SLOW_SAVE);
    if (failure || !byId("unsaved").hidden) mark(true);
  } else {
    clearTimeout(timers.unsaved);
    timers.unsaved = 0;
    mark(false);
  }
}

/** @param {State} state @param {Memory} memory */
function drawClock(state, memory) {
  const [face, time] = [byId("clock"), timePlayed(state)];
  if (face.textContent !== clockText(time)) face.textContent = clockText(time);
  clearTimeout(memory.timers.clock);
  if (state.clock.since) memory.timers.clock = setTimeout(() => drawClock(state, memory), 1005 - (time % 1000));
}
