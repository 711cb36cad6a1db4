/**
 * The cards that are picked up, dragged or lit, and the places that would take them.
 *
 * @import { State } from "../state.js"
 */

import { suitOf } from "../../engine/packing.js";
import { isLegal, pileNames, topOf } from "../../engine/rules.js";
import { board, cardButton, clearMarks, endOf, every, homeButton, pileOf, setAttribute } from "../dom.js";
import { positionOf } from "../games.js";
import { land, noteLayout } from "./motion.js";
import { sound } from "./sounds.js";

/** @param {State} state @param {State} before */
export function drawHeld({ game, held, drag }, before) {
  const [run, position] = [drag?.run ?? held, positionOf(game)];
  if (run !== (before.drag?.run ?? before.held)) {
    clearMarks("aria-pressed", "data-target");
    if (run) sound("pick");
  }
  if (!run) return;
  const pile = position.piles[run.source];
  const cards = pile.slice(-(run.count ?? 1)).map(cardButton);
  for (const target of ["h", ...pileNames(position)].filter((name) => isLegal(position, { ...run, target: name }))) {
    const button = target === "h" ? homeButton(suitOf(topOf(pile))) : endOf(pileOf(target));
    setAttribute(button, "data-target", target === drag?.over ? "drop" : "legal");
  }
  if (!drag) return cards[0].setAttribute("aria-pressed", "true");
  if (!before.drag) land(cards);
  for (const card of cards) {
    setAttribute(card, "data-drag", "");
    card.style.transform = `translate(${drag.dx}px,${drag.dy}px)`;
  }
}

/** Cards that were dropped on nothing glide back. */
export function returnDragged() {
  const dropped = every("[data-drag]", board);
  if (dropped.length) noteLayout(dropped)([dropped]);
}

/** A covered card is drawn whole if it is lit, or if those on it are being dragged away. @param {State} state */
export function drawWhole({ game, lit, drag }) {
  clearMarks("data-lit", "data-whole");
  const uncovered = drag ? positionOf(game).piles[drag.run.source].at(-drag.run.count - 1) : undefined;
  for (const card of [uncovered, lit?.card]) if (card !== undefined) cardButton(card).dataset.whole = "";
  if (lit) cardButton(lit.card).dataset.lit = "";
}
