/**
 * Puts the server's own buttons into any position, labelled as game/table/drawing.py labels them.
 *
 * @import { Position } from "../../engine/packing.js"
 */

import { CELLS, COLUMNS, cardOf, SUITS } from "../../engine/packing.js";
import { pileNames, runLength } from "../../engine/rules.js";
import { byId, cardButton, copyOf, every, homeButton, one, pileOf, setAttribute } from "../dom.js";
import { describeFoundation, say } from "../words.js";

/** @param {Position} position */
export function arrange(position) {
  // Find them all first: a card is out of the document between leaving and landing.
  const buttons = Array.from({ length: 52 }, (_, card) => cardButton(card));
  for (const name of CELLS) pileOf(name)?.toggleAttribute("hidden", !position.piles[name]);
  for (const name of pileNames(position)) {
    const cards = position.piles[name];
    const covered = cards.length - runLength(cards);
    const wanted = cards.map((card, at) => label(buttons[card], card, name, at < covered));
    fill(pileOf(name), cards.length ? wanted : [byId(`s${name}`) ?? one(`#s${name}`, copyOf("empty-places"))]);
  }
  for (const [suit, rank] of position.home.entries()) {
    const cards = Array.from({ length: rank }, (_, below) => cardOf(below + 1, suit));
    setAttribute(homeButton(suit), "aria-label", describeFoundation(position, suit));
    fill(pileOf(`${SUITS[suit]}-home`), [
      ...cards.map((card) => label(buttons[card], card, "h", true)),
      homeButton(suit),
    ]);
  }
}

/** @param {HTMLElement} button @param {number} card @param {string} pile @param {boolean} isCovered */
function label(button, card, pile, isCovered) {
  const inColumn = isCovered ? "covered" : "inColumn";
  const phrase = COLUMNS.includes(pile) ? inColumn : pile === "h" ? "atHome" : "inCell";
  setAttribute(button, "data-pile", pile);
  setAttribute(button, "aria-label", say(phrase, { card, name: pile.toUpperCase() }));
  setAttribute(button, "tabindex", isCovered && "-1");
  setAttribute(button, "aria-hidden", pile === "h" && "true");
  return button;
}

/** Touches only the buttons that must change, so the rest keep their focus and their flights.
 * @param {HTMLElement} pile @param {HTMLElement[]} wanted */
function fill(pile, wanted) {
  for (const button of every("button", pile)) if (!wanted.includes(button)) button.remove();
  let previous = pile.querySelector("h3, .suit");
  for (const button of wanted) {
    const next = previous ? previous.nextElementSibling : pile.firstElementChild;
    if (next !== button) pile.insertBefore(button, next);
    previous = button;
  }
}
