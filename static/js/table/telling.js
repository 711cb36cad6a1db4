/**
 * Cards and moves in words, as game/text/words.py and game/reader/answers.py have them.
 *
 * @import { Shift } from "../engine/history.js"
 * @import { Position } from "../engine/packing.js"
 * @import { Refusal } from "../engine/rules.js"
 */

import { readMove } from "../engine/history.js";
import { CELLS, COLUMNS, cardOf, pileWith, rankOf, suitOf } from "../engine/packing.js";
import { check, isWon, topOf } from "../engine/rules.js";
import { fill, say, sayCount, words } from "../phrases.js";

const MOST_NAMED = 2; // of the cards that go home by themselves; more are counted

/** @param {number[]} cards */
export const nameCards = (cards) => cards.map((card) => words.cards[card]).join(", ");

/** @param {string} name */
export const namePlace = (name) => say(COLUMNS.includes(name) ? "column" : "cell", { name: name.toUpperCase() });

/** @param {Refusal} refusal */
export function explain(refusal) {
  const text = words[refusal.refusal];
  return fill(refusal.wanted ? text[refusal.wanted - 2] : text, refusal);
}

/** @param {Position} position @param {string} name */
export const describePile = ({ piles }, name) =>
  say(piles[name].length ? "holds" : "empty", { place: namePlace(name), cards: nameCards(piles[name]) });

/** @param {Position} position @param {number} suit */
export const describeFoundation = ({ home }, suit) =>
  say(home[suit] ? "holds" : "empty", {
    place: say(`foundation${suit}`),
    cards: nameCards([cardOf(home[suit], suit)]),
  });

/** A lesson may use only some of the cards. @param {Position} position @param {number} card */
export const isLeftOut = (position, card) => !pileWith(position, card) && rankOf(card) > position.home[suitOf(card)];

/** Where a card lies. @param {Position} position @param {number} card */
export function describePlace(position, card) {
  const name = pileWith(position, card) ?? "";
  if (isLeftOut(position, card)) return say("notInLesson", { card });
  if (!COLUMNS.includes(name)) return `${say(name ? "inCell" : "atHome", { card, name: name.toUpperCase() })}.`;
  const cards = position.piles[name];
  return `${say("inColumn", { card, name })}. ${say("under", { count: cards.length - 1 - cards.indexOf(card) })}`;
}

/** A legal move as advice. @param {Position} position @param {string} word */
export function describeMove(position, word) {
  const move = check(position, readMove(word));
  if ("refusal" in move) return explain(move);
  const { source, target, count } = move;
  const [cards, onto] = [position.piles[source].slice(-count), position.piles[target]?.at(-1)];
  const goal = target === "h" ? "Home" : CELLS.includes(target) ? "Cell" : onto === undefined ? "Empty" : "Onto";
  const start = count > 1 ? "Run" : CELLS.includes(source) ? "FromCell" : "";
  const named = { card: cards[0], last: topOf(cards), onto };
  return say(`hint${goal}${start}`, { name: source.toUpperCase(), column: target, ...named });
}

/** @param {Shift} shift */
export function describeShift({ cards, target }) {
  const toColumn = cards.length > 1 ? "runToColumn" : "toColumn";
  const key = target === "h" ? "toHome" : COLUMNS.includes(target) ? toColumn : "toCell";
  return say(key, { card: cards[0], count: cards.length - 1, name: target.toUpperCase() });
}

/**
 * What an event did: a move with the card that it uncovered, and those that then went home.
 * @param {string} kind @param {Shift[]} shifts @param {Position} before @param {Position} after
 */
export function describeStep(kind, shifts, before, after) {
  if (kind === "go-back") return say("wentBack");
  if (kind === "undo") return say("undone", { move: describeShift(shifts[shifts.length - 1]) });
  const [told, source] = [[describeShift(shifts[0])], pileWith(before, shifts[0].cards[0]) ?? ""];
  if (COLUMNS.includes(source) && !isWon(after)) {
    const card = after.piles[source].at(-1);
    told.push(card === undefined ? `${describePile(after, source)}.` : say("uncovers", { card }));
  }
  const gone = shifts.slice(1).map(({ cards }) => cards[0]);
  if (gone.length > MOST_NAMED) told.push(sayCount("wentHome", gone.length, { count: gone.length }));
  else if (gone.length) told.push(say("autoPlayed", { cards: nameCards(gone.sort((a, b) => a - b)) }));
  return told.join(" ");
}
