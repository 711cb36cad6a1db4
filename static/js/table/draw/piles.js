/**
 * Puts the server's own buttons in their piles, labelled as game/table/drawing.py labels them.
 *
 * @import { Position } from "../../engine/packing.js"
 */

import { CELLS, COLUMNS, cardOf, SUITS } from "../../engine/packing.js";
import { longestRun, pileNames, runLength } from "../../engine/rules.js";
import { byId, cardButton, copyOf, homeButton, one, pileOf, setAttribute, setText } from "../dom.js";
import { describeFoundation, say } from "../words.js";

/** The cells and columns whose cards differ. @param {Position} position @param {Position} [before] */
export const changedPiles = (position, before) =>
  pileNames(position).filter((name) => `${position.piles[name]}` !== `${before?.piles[name]}`);

/** The cards that one position has at home, and another does not. @param {Position} position @param {Position} [other] */
export const onlyAtHome = ({ home }, other) =>
  home.flatMap((rank, suit) => {
    const shared = other?.home[suit] ?? 0;
    return Array.from({ length: rank - shared }, (_, above) => cardOf(shared + above + 1, suit));
  });

/** @param {Position} position @param {Position} [before] What is on the table. Without it, every pile is drawn. */
export function arrange(position, before) {
  if (!before) for (const name of CELLS) pileOf(name)?.toggleAttribute("hidden", !position.piles[name]);
  for (const name of changedPiles(position, before)) fill(name, position.piles[name]);
  for (const card of onlyAtHome(position, before)) homeButton(card % 4).before(label(card, "h", true));
  for (const [suit, rank] of position.home.entries()) {
    if (rank === before?.home[suit]) continue;
    setAttribute(homeButton(suit), "aria-label", describeFoundation(position, suit));
    one(`.suit-${SUITS[suit]}[data-next]`)?.removeAttribute("data-next");
    if (rank < 13) cardButton(cardOf(rank + 1, suit)).dataset.next = "";
  }
  setText(byId("room"), `${longestRun(position)}`);
}

/**
 * Touches only the buttons that must change, so the rest keep their focus and their flights. A card
 * that has left stays until its new pile takes it.
 * @param {string} name @param {number[]} cards
 */
function fill(name, cards) {
  const [pile, place] = [pileOf(name), byId(`s${name}`)];
  if (cards.length) place?.remove();
  else if (!place) pile.append(one(`#s${name}`, copyOf("empty-places")));
  const covered = cards.length - runLength(cards);
  let next = pile.querySelector("button");
  for (const [at, card] of cards.entries()) {
    const button = label(card, name, at < covered);
    if (button === next) next = /** @type {HTMLButtonElement | null} */ (next.nextElementSibling);
    else pile.insertBefore(button, next);
  }
}

/** @param {number} card @param {string} pile @param {boolean} isCovered */
function label(card, pile, isCovered) {
  const button = cardButton(card);
  if (button.dataset.pile === pile && button.hasAttribute("tabindex") === isCovered) return button;
  const inColumn = isCovered ? "covered" : "inColumn";
  const phrase = COLUMNS.includes(pile) ? inColumn : pile === "h" ? "atHome" : "inCell";
  setAttribute(button, "data-pile", pile);
  setAttribute(button, "aria-label", say(phrase, { card, name: pile.toUpperCase() }));
  setAttribute(button, "tabindex", isCovered && "-1");
  // A button that gains this while it has the focus becomes another kind, and Orca says "blank".
  setAttribute(button, "aria-pressed", !isCovered && "false");
  setAttribute(button, "aria-hidden", pile === "h" && "true");
  return button;
}
