/**
 * The cards that are picked up, dragged or lit, and the places that would take them.
 *
 * @import { Run, State } from "../state.js"
 * @import { Memory } from "./table.js"
 */

import { suitOf } from "../../engine/packing.js";
import { isLegal, pileNames, topOf } from "../../engine/rules.js";
import { cardButton, clearHeld, clearMarks, endOf, homeButton, pileOf, setAttribute } from "../dom.js";
import { positionOf } from "../games.js";
import { land } from "./flights.js";
import { sound } from "./sounds.js";

/**
 * Cards that are picked up are marked with the next frame, so two quick keys cost one layout.
 * @param {State} state @param {State} before @param {Memory} memory
 */
export function drawHeld(state, before, { timers }) {
  const run = state.drag?.run ?? state.held;
  cancelAnimationFrame(timers.held);
  if (run !== (before.drag?.run ?? before.held)) {
    clearHeld();
    if (run) sound("pick");
  }
  if (state.drag) markRun(state, state.drag.run, !before.drag);
  else if (run) timers.held = requestAnimationFrame(() => markRun(state, run, true));
}

/** @param {State} state @param {Run} run @param {boolean} isNew */
function markRun({ game, drag }, run, isNew) {
  const position = positionOf(game);
  const pile = position.piles[run.source];
  const cards = pile.slice(-(run.count ?? 1)).map(cardButton);
  for (const target of ["h", ...pileNames(position)].filter((name) => isLegal(position, { ...run, target: name }))) {
    const button = target === "h" ? homeButton(suitOf(topOf(pile))) : endOf(pileOf(target));
    setAttribute(button, "data-target", target === drag?.over ? "drop" : "legal");
  }
  if (!drag) return cards[0].setAttribute("aria-pressed", "true");
  if (isNew) land(cards);
  for (const card of cards) {
    setAttribute(card, "data-drag", "");
    card.style.transform = `translate(${drag.dx}px,${drag.dy}px)`;
  }
}

/** A covered card is drawn whole if it is lit, or if those on it are being dragged away. @param {State} state */
export function drawWhole({ game, lit, drag }) {
  clearMarks("data-lit", "data-whole");
  const uncovered = drag ? positionOf(game).piles[drag.run.source].at(-drag.run.count - 1) : undefined;
  for (const card of [uncovered, lit?.card]) if (card !== undefined) cardButton(card).dataset.whole = "";
  if (lit) cardButton(lit.card).dataset.lit = "";
}
