/**
 * Shows a game on the table: at once from the script's own state, and then from the server's.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import { arrange } from "./arrange.js";
import * as boxes from "./boxes.js";
import * as clock from "./clock.js";
import { board, byId, cardButton, clearMarks, endOf, every, focus, homeButton, setAttribute, sound } from "./dom.js";
import { animate, isCalm, land, pace } from "./motion.js";
import { fromCode, suitOf, unpack } from "./packing.js";
import { IMPOSSIBLE, isStuck, isWon } from "./rules.js";

// The script's own marks, which the server knows nothing of.
const OURS = ["style", "aria-pressed", "data-drag", "data-target", "data-pending"];
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (/** @type {string} */ name) => !OURS.includes(name);

let finale = 0;

/** @param {Game} game */
export const dealOf = ({ start }) => Number(start.match(/^(?:deal|day:[\d-]+):(\d+)/)?.[1]);

/** Focus a card, or its foundation if it is home. @param {HTMLElement} button */
export function focusCard(button) {
  const { pile, card = "" } = button.dataset;
  focus(pile === "h" ? homeButton(suitOf(fromCode(card))) : button);
}

/** Change the table without losing the focus. @param {() => void} change */
function keepingFocus(change) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const pile = focused?.closest(".pile");
  change();
  if (pile) focusCard(focused.isConnected ? focused : endOf(pile));
  else if (focused && !focused.isConnected) focus(byId("box") ?? byId("title"));
}

/** @param {Game} game @param {import("./history.js").Shift[]} [shifts] @param {string} [kind] */
export function showChange(game, shifts = [], kind = "") {
  stopDealing();
  boxes.close();
  clearMarks("data-hint");
  const groups = shifts.map(({ cards }) => cards.map(cardButton));
  const options = { inTurn: !/undo|back/.test(kind), slowness: kind === "show-me" ? 2 : 1 };
  const layOut = () => keepingFocus(() => arrange(unpack(game.state.position)));
  const flying = animate(layOut, groups, options);
  const isWin = shifts.length && game.state.outcome === "won";
  showStatus(game);
  byId("box")?.style.setProperty("animation-delay", `${isWin ? celebrate(flying) : flying}ms`);
}

/** Put another game on the table. @param {Game} game */
export function showGame(game) {
  clearTimeout(finale);
  land();
  boxes.close();
  clearMarks("data-hint");
  keepingFocus(() => arrange(unpack(game.state.position)));
  byId("title").textContent = game.title;
  document.title = `${game.title} · FreeCell`;
  board.dataset.deal = `${dealOf(game) || ""}`;
  showStatus(game);
  stopDealing();
  board.getAnimations(); // lets the last deal end, so that the stylesheet starts another
  if (!game.state.version) board.closest(".table")?.classList.add("dealing");
}

const stopDealing = () => board.closest(".table")?.classList.remove("dealing");

/** @param {Game} game */
function showStatus(game) {
  const { moves, version, outcome } = game.state;
  const position = unpack(game.state.position);
  const state = isWon(position) ? "won" : isStuck(position) ? "stuck" : "playing";
  const verdict = { won: "winnable", stuck: "lost", playing: "unknown" }[state];
  for (const name of ["ask", "line", "back", "message", "saved", "log", "leftover", "shareText", "shareUrl"]) delete board.dataset[name];
  Object.assign(board.dataset, { moves, version, state, verdict });
  byId("moves").textContent = `${moves}`;
  showControls(game);
  if (state !== "playing" || outcome !== "open") {
    boxes.open(outcome === "open" ? state : outcome, { moves, time: clock.format(game.state.clock) });
  }
}

/** @param {Game} game */
export function showControls(game) {
  const { done, undone, outcome, version } = game.state;
  for (const [action, possible] of Object.entries({ undo: done, redo: undone, hint: true })) {
    const [button] = every(`.toolbar [data-action="${action}"]`);
    if (button) setAttribute(button, "aria-disabled", !(possible && outcome === "open") && "true");
  }
  if (version) for (const notice of every(".notice:not(.lasting)")) notice.hidden = true;
  byId("leftover").hidden = !game.leftover || !/open|won/.test(outcome);
  byId("impossible").hidden = version > 0 || !IMPOSSIBLE.includes(dealOf(game));
}

/** Returns when the box should come. @param {number} wait Until the last card is home. */
function celebrate(wait) {
  const party = isCalm() ? null : import("./celebration.js").catch(() => null);
  const timer = (finale = setTimeout(async () => {
    sound("win");
    const celebration = await party;
    if (timer === finale && board.dataset.state === "won") celebration?.celebrate();
  }, wait));
  return party ? wait + 1000 * Math.min(pace(), 1) : 0;
}

/** Morph in the server's board, which shows the position that is already on the table.
 * @param {string} html @param {boolean} [asked] */
export function morph(html, asked = false) {
  stopDealing();
  keepingFocus(() => htmx.swap(board, html, { swapStyle: "morph", settleDelay: 0 }, { contextElement: board }));
  boxes.notice(asked);
  clock.update();
}
