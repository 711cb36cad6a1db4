/**
 * Draws the table: whatever differs between two states. Nothing here changes the state.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { State } from "../state.js"
 * @typedef {object} Memory What drawing keeps from one change to the next.
 * @property {Record<string, number>} timers
 * @property {Set<string>} told What has been read out of the box that is showing.
 * @property {Element | null} beforeBox What had the focus before the box took it.
 * @property {Element | null} [focusAtTakeOff]
 */

import { IMPOSSIBLE, isStuck, isWon } from "../../engine/rules.js";
import { hasUnstoredMoves, isOpen } from "../../sync/store.js";
import { clockText } from "../../writing.js";
import {
  board,
  byId,
  clearHeld,
  clearMarks,
  every,
  focus,
  hinted,
  main,
  one,
  restingPlace,
  setAttribute,
  setText,
  siteName,
} from "../dom.js";
import { cellCountOf, dealOf, isOrdinary, positionOf } from "../games.js";
import { isDeadEnd, timePlayed } from "../state.js";
import { describeKind, titleOf } from "../words.js";
import { drawAdvice } from "./advice.js";
import { closeBox, greetBox, openBox } from "./box.js";
import { drawStep, endDealingSoon } from "./cards.js";
import { drawArrow, placeMessage } from "./hint.js";
import { drawHeld, drawWhole } from "./marks.js";
import { glideBack } from "./motion.js";
import { drawSheet } from "./sheets.js";
import { sound } from "./sounds.js";

const SLOW_SAVE = 1500; // milliseconds before "Not saved yet" shows
// What only the server's board can say. It is out of date once a card has moved.
const SERVED = ["ask", "line", "back", "message", "reason", "saved", "log", "leftover", "share-text", "share-url"];

/** @returns {(state: State, before: State) => void} */
export function createDrawing() {
  /** @type {Memory} */
  const memory = { timers: {}, told: new Set(), beforeBox: null };
  endDealingSoon(memory.timers);
  let input = "";
  // A browser may ring a card that the script focuses, though no key was pressed.
  board.addEventListener("focusin", () => document.activeElement?.toggleAttribute("data-pointed", input === "pointer"));
  // On a wide screen the toolbar shares the title's row, and its width depends on the language.
  new ResizeObserver(([{ contentRect }]) => {
    byId("status").style.setProperty("--toolbar", `${contentRect.width}px`);
  }).observe(one(".toolbar"));
  byId("message").classList.add("floating");

  return (state, before) => {
    /** @param {(keyof State)[]} parts */
    const changed = (...parts) => parts.some((part) => state[part] !== before[part]);
    if (state.isTakingOff) drawTakeOff(memory);
    // Giving up is followed at once by another step, or the next page.
    const step = state.step?.kind === "give-up" ? null : state.step;
    if (changed("sheet") && state.sheet) clearWords();
    if (changed("sheet")) drawSheet(state.sheet, state.game);
    if (step) closeBox(memory);
    const finishStep = step && drawStep(state, step, before.game, memory);
    if (step) drawStatus(state.game);
    if (step && !step.shifts.length) drawKind(state.game);
    if (changed("held", "drag")) drawHeld(state, before, memory);
    if (step || changed("lit") || state.drag?.run !== before.drag?.run) drawWhole(state);
    if (changed("message")) drawMessage(state, memory);
    if (changed("announcement")) drawAnnouncement(state, memory);
    if (changed("box")) byId("message").classList.toggle("floating", !isDeadEnd(state.box));
    if (changed("game")) drawSurroundings(state, before.game);
    if (changed("unsaved", "failure", "hintsAsked", "isBusy") || state.held?.target !== before.held?.target)
      drawUnsaved(state, memory);
    if (changed("clock", "served")) drawClock(state, memory);

    if (!state.step && changed("served")) greetBox(memory, state.served?.isAnswer);
    else if (!state.step && changed("box") && !state.box) closeBox(memory);
    if (changed("advice", "served")) drawAdvice(state, changed("advice"), memory);
    if (step || changed("input", "advice", "served")) drawInput(state);
    input = state.input;

    // The rest measures the page, so it comes after all that changes the layout.
    const landing = finishStep?.() ?? 0;
    if (before.drag && !state.drag) glideBack(every("[data-drag]", board));
    if (step && state.box) openBox(memory, state.box, state.game, landing);
    if (!step && changed("advice", "served", "message")) drawArrow();
    if (changed("message") && state.message.text && !hinted("source")) placeMessage();
    const mayHaveLostFocus = step?.kind === "dealt" || (before.box === "lost" && !state.box);
    if (mayHaveLostFocus && document.activeElement === document.body) focus(restingPlace());
  };
}

/** Nothing is held any more. @param {Memory} memory */
function drawTakeOff(memory) {
  cancelAnimationFrame(memory.timers.held);
  cancelAnimationFrame(memory.timers.announcement);
  clearHeld();
  memory.focusAtTakeOff = document.activeElement;
}

/** The focus ring is for keys alone. Columns show their numbers to keys and with a hint; cells, to keys. @param {State} state */
function drawInput({ input, game }) {
  const isKeyed = input === "keys" && isOpen(game);
  if (input === "keys") clearMarks("data-pointed");
  main.classList.toggle("keyed", isKeyed);
  main.classList.toggle("named", isKeyed || Boolean(hinted("source")));
}

/** The board's attributes, its title and the count of moves. @param {Game} game */
function drawStatus(game) {
  const [{ moves, version }, position] = [game.state, positionOf(game)];
  const [state, verdict] = isWon(position)
    ? ["won", "winnable"]
    : isStuck(position)
      ? ["stuck", "lost"]
      : ["playing", "unknown"];
  for (const name of SERVED) board.removeAttribute(`data-${name}`);
  for (const [name, value] of Object.entries({ deal: dealOf(game) || "", moves, version, state, verdict })) {
    setAttribute(board, `data-${name}`, `${value}`);
  }
  setText(byId("moves"), `${moves}`);
  const title = titleOf(game);
  if (byId("title").textContent !== title) {
    const [name, number] = title.split(/(?= · )/);
    byId("title").replaceChildren(name, Object.assign(document.createElement("small"), { textContent: number ?? "" }));
    document.title = `${title} · ${siteName}`;
  }
}

/** @param {Game} game */
function drawKind(game) {
  const deal = dealOf(game);
  byId("kind").textContent = deal && isOrdinary(game) ? describeKind(deal, cellCountOf(game)) : "";
}

/** The toolbar, the notices and the address. @param {State} state @param {Game} before */
function drawSurroundings({ game, step }, before) {
  const { done, undone, outcome, version } = game.state;
  for (const [action, isPossible] of Object.entries({ undo: done, redo: undone, hint: true })) {
    const button = one(`.toolbar [data-action="${action}"]`);
    if (button) setAttribute(button, "aria-disabled", !(isPossible && outcome === "open") && "true");
  }
  if (step && (version || game.start !== before.start)) {
    for (const notice of every(".notice:not([hidden], .lasting)")) notice.hidden = true;
  }
  byId("leftover").toggleAttribute("hidden", !game.leftover || !/open|won/.test(outcome));
  byId("impossible").toggleAttribute("hidden", version > 0 || !IMPOSSIBLE.includes(dealOf(game)));
  syncAddress(game);
}

/** @param {Game} game */
function syncAddress({ id, url: path, rival, state }) {
  const url = new URL(path, location.href);
  if (rival) url.searchParams.set("challenge", rival);
  if (location.search.includes(`game=${id}`) || /won|shown/.test(state.outcome)) url.searchParams.set("game", id);
  // `/daily/` stays as it is until the first move, so that a reload after midnight gives the new day.
  const isToday = location.pathname.endsWith("/daily/") && url.pathname.startsWith("/daily/") && !url.search;
  if (url.href !== location.href && !(isToday && !state.version)) history.replaceState(null, "", url);
}

/** @param {HTMLElement} region @param {string} text */
function announce(region, text) {
  // A live region says nothing unless its text changes.
  if (text || region.textContent) region.textContent = text && region.textContent === text ? `${text}\u00a0` : text;
}

/** Picking up is said with the next frame, as it is marked. @param {State} state @param {Memory} memory */
function drawAnnouncement({ announcement, held }, { timers }) {
  const speak = () => announce(byId("announcer"), announcement.text);
  cancelAnimationFrame(timers.announcement);
  if (held) timers.announcement = requestAnimationFrame(speak);
  else speak();
}

/** @param {State} state @param {Memory} memory */
function drawMessage({ message: { text, reason, stays, isRefusal } }, { timers }) {
  clearTimeout(timers.message);
  showMessage(text, reason);
  // Two regions that change together may be spoken in either order.
  clearTimeout(timers.reason);
  if (reason) timers.reason = setTimeout(() => announce(byId("announcer"), reason), 100);
  if (text && !stays) timers.message = setTimeout(showMessage, 3000 + 60 * text.length);
  if (isRefusal) sound("refuse");
}

/** When a sheet closes, a screen reader would take all that it had hidden for news. */
function clearWords() {
  for (const region of every("#announcer, #news")) region.replaceChildren();
  showMessage();
}

function showMessage(text = "", reason = "") {
  const [said, why] = every("#message > *");
  announce(said, text);
  why.textContent = reason;
  why.toggleAttribute("data-hint-reason", Boolean(reason));
  byId("message").classList.toggle("shown", Boolean(text));
}

/** @param {State} state @param {Memory} memory */
function drawUnsaved({ unsaved, failure, hintsAsked, held, isBusy }, { timers }) {
  /** @param {boolean} isShown */
  const mark = (isShown) => {
    byId("unsaved").toggleAttribute("hidden", !isShown);
    byId("unstored").toggleAttribute("hidden", !isShown || !hasUnstoredMoves());
  };
  board.dataset.pending = `${unsaved.events + hintsAsked.length + (held?.target || isBusy ? 1 : 0)}`;
  if (unsaved.events && unsaved.areDue) {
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
  const time = timePlayed(state);
  setText(byId("clock"), clockText(time));
  clearTimeout(memory.timers.clock);
  if (state.clock.since) memory.timers.clock = setTimeout(() => drawClock(state, memory), 1005 - (time % 1000));
}
