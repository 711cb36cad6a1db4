/**
 * Puts things into the player's language. The sentences come with the page, from game/text/words.py.
 *
 * @import { Shift } from "../engine/history.js"
 * @import { Position } from "../engine/packing.js"
 * @import { Refusal } from "../engine/rules.js"
 * @import { Game } from "../sync/store.js"
 * @typedef {Record<string, string | number | undefined>} Values `card` and `onto` are cards.
 */

import { nameOf, readChoice } from "../deals/choice.js";
import { readMove } from "../engine/history.js";
import { COLUMNS, cardOf } from "../engine/packing.js";
import { check, topOf } from "../engine/rules.js";
import { titleFor } from "../titles.js";
import { formFor } from "../writing.js";
import { byId } from "./dom.js";

const words = JSON.parse(byId("words").textContent);

/** @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) =>
    name === "card" || name === "onto" ? words.cards[Number(values[name])] : values[name],
  );

/** @param {string} key @param {Values} [values] */
export const say = (key, values = {}) => fill(words[key], values);

/** @param {Game} game */
export const titleOf = ({ start, title = "" }) => (start.startsWith("lesson:") ? title : titleFor(start, words));

/** A sentence that has a form for each kind of number. @param {string} key @param {number} count @param {Values} values */
export const sayCount = (key, count, values) => fill(formFor(words[key], count), values);

/** The difficulty that a deal was found for, and its cells if they are fewer. @param {number} deal @param {number} cells */
export function describeKind(deal, cells) {
  const choice = readChoice();
  return nameOf({ cells, difficulty: choice.dealt === deal && choice.cells === cells ? choice.difficulty : 0 }, words);
}

/** @type {Intl.ListFormat | undefined} */
let lists;

/** Making it takes longer than a frame, so start.js has that done before the first move. */
export function listFormat() {
  lists ??= new Intl.ListFormat(document.documentElement.lang);
  return lists;
}

/** @param {number[]} cards */
const listCards = (cards) => listFormat().format(cards.map((card) => words.cards[card]));

/** @param {Refusal} refusal */
export function explain(refusal) {
  const text = words[refusal.refusal];
  return fill(refusal.wanted ? text[refusal.wanted - 2] : text, refusal);
}

/** @param {Position} position @param {string} name */
export function describePile({ piles }, name) {
  const place = say(COLUMNS.includes(name) ? "column" : "cell", { name: name.toUpperCase() });
  return say(piles[name].length ? "holds" : "empty", { place, cards: listCards(piles[name]) });
}

/** @param {Position} position @param {number} suit */
export function describeFoundation({ home }, suit) {
  const cards = say("card", { card: cardOf(home[suit], suit) });
  return say(home[suit] ? "holds" : "empty", { place: say(`foundation${suit}`), cards });
}

/** A legal move as advice. @param {Position} position @param {string} word */
export function describeMove(position, word) {
  const move = check(position, readMove(word));
  if ("refusal" in move) return explain(move);
  const [card, column] = [position.piles[move.source].at(-move.count), move.target];
  if (!COLUMNS.includes(column)) return say(column === "h" ? "hintHome" : "hintCell", { card });
  const onto = topOf(position.piles[column]);
  return say(onto === undefined ? "hintEmpty" : "hintOnto", { card, onto, column });
}

/** What an event did, with its auto-play. @param {string} kind @param {Shift[]} shifts */
export function describeStep(kind, shifts) {
  if (kind === "go-back") return say("wentBack");
  const { cards, target } = shifts[kind === "undo" ? shifts.length - 1 : 0];
  const values = { card: cards[0], name: target.toUpperCase() };
  if (kind === "undo") return say("undone", values);
  const toColumn = cards.length > 1 ? "runToColumn" : "toColumn";
  const moved = say(target === "h" ? "toHome" : COLUMNS.includes(target) ? toColumn : "toCell", values);
  const home = shifts.slice(1).map((shift) => shift.cards[0]);
  return home.length ? `${moved} ${say("autoPlayed", { cards: listCards(home) })}` : moved;
}
