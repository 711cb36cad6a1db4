/**
 * The cards as they move, and keeping the focus among them.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { State, Step } from "../state.js"
 * @import { Memory } from "./table.js"
 */

import { fromCode, suitOf } from "../../engine/packing.js";
import { isCalm, slowness } from "../../speed.js";
import { board, byId, cardButton, endOf, focus, homeButton, main, restingPlace } from "../dom.js";
import { positionOf } from "../games.js";
import { land } from "./flights.js";
import { wipeHint } from "./hint.js";
import { endTakeOffs, fly, isBackwards } from "./motion.js";
import { arrange } from "./piles.js";
import { sound } from "./sounds.js";

const DEALING = 800; // milliseconds, a little more than the stylesheet takes

/**
 * Put the cards where the game has them. Call the function that this returns once all else has
 * been drawn, since moving the focus lays the page out. It gives the milliseconds until a box should come.
 * @param {State} state @param {Step} step @param {Game} drawn @param {Memory} memory
 * @returns {() => number}
 */
export function drawStep({ game, box }, step, drawn, memory) {
  const [{ kind, shifts }, { focusAtTakeOff = document.activeElement }] = [step, memory];
  memory.focusAtTakeOff = undefined;
  if (kind === "laid" || kind === "dealt") return deal(game, kind, memory);
  const [position, before] = [positionOf(game), positionOf(drawn)];
  // The focus follows a moved card, unless the player has put it elsewhere since the card took off.
  // After a typed move a screen reader would name the card a second time.
  const isFollowed = kind === "move" && !step.isTyped && !box && focusAtTakeOff === document.activeElement;
  const flying = fly(step, before, position);
  const restoreFocus = prepareForChange();
  arrange(position, before);
  for (const [place, { target }] of shifts.slice(0, isBackwards(step) ? 1 : 12).entries()) {
    sound(target === "h" ? "home" : "move", 90 * place);
  }

  return () => {
    if (isFollowed) focusCard(cardButton(shifts[0].cards[0]));
    else restoreFocus();
    return shifts.length && box === "won" ? celebrate(flying, memory) : flying;
  };
}

/** @param {Game} game @param {string} kind @param {Memory} memory */
function deal(game, kind, { timers }) {
  const restoreFocus = prepareForChange();
  clearTimeout(timers.finale);
  timers.finale = 0;
  endTakeOffs();
  land();
  arrange(positionOf(game));
  board.getAnimations({ subtree: true }); // lets the last deal end, so that the stylesheet starts another
  main.classList.toggle("dealing", !game.state.version);
  endDealingSoon(timers);
  if (kind === "dealt") sound("deal");
  return () => {
    restoreFocus();
    return 0;
  };
}

/** Ending it restyles every card, which a first move should not pay for. @param {Memory["timers"]} timers */
export function endDealingSoon(timers) {
  clearTimeout(timers.dealing);
  timers.dealing = setTimeout(() => main.classList.toggle("dealing", false), DEALING);
}

/** Returns the milliseconds until the box should come. @param {number} wait Until the last card is home. @param {Memory} memory */
function celebrate(wait, { timers }) {
  const party = isCalm() ? null : import("./celebration.js").catch(() => null);
  const timer = setTimeout(async () => {
    sound("win");
    (await party)?.celebrate(() => timer === timers.finale && board.dataset.state === "won");
  }, wait);
  timers.finale = timer;
  return party ? wait + 1000 * Math.min(slowness(), 1) : 0;
}

/**
 * End the dealing and the hint, before cards move or the server's board is swapped in. Returns a
 * function that puts the focus back afterwards, or as near as it can.
 * @param {boolean} [isForHint] Another hint is about to be marked.
 */
export function prepareForChange(isForHint = false) {
  main.classList.toggle("dealing", false);
  wipeHint(isForHint);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const pile = focused?.closest(".pile");
  return () => {
    if (focused && pile) focusCard(focused.isConnected ? focused : endOf(pile));
    else if (focused && !focused.isConnected) focus(byId("box") ?? restingPlace());
  };
}

/** Focus a card, or its foundation if it is home. @param {HTMLElement} button */
function focusCard(button) {
  const { pile, card = "" } = button.dataset;
  focus(pile === "h" ? homeButton(suitOf(fromCode(card))) : button);
}
