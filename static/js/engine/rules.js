/**
 * The script's copy of the rules, so that a move shows before the server has refereed it.
 * Tests hold it to vectors that the Python engine writes.
 *
 * @typedef {import("./packing.js").Position} Position
 * @typedef {{source: string, target: string, count?: number}} Move
 * @typedef {{source: string, target: string, count: number}} CheckedMove
 * @typedef {{refusal: string, card?: number, onto?: number, wanted?: number, room?: number}} Refusal
 */

import { CELLS, COLUMNS, cellsOf, rankOf, suitOf } from "./packing.js";

export const IMPOSSIBLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948];
export const LAST_DEAL = 1e6;

/** @param {number} card */
const isRed = (card) => suitOf(card) % 3 > 0;
/** @param {number} card @param {number} onto */
export const fits = (card, onto) => rankOf(card) === rankOf(onto) - 1 && isRed(card) !== isRed(onto);
/** @param {Position} position @param {number} card */
const isNextHome = ({ home }, card) => home[suitOf(card)] === rankOf(card) - 1;
/** @param {Position} position @param {string[]} names */
const empty = ({ piles }, names) => names.filter((name) => piles[name]?.length === 0);
/** @param {number[]} pile */
export const topOf = (pile) => pile[pile.length - 1];
/** @param {Position} position */
export const pileNames = (position) => [...cellsOf(position), ...COLUMNS];
/** @param {Position} position */
export const isWon = ({ home }) => home.every((rank) => rank === 13);

/** @param {number} number @param {number} [cells] @returns {Position} */
export function deal(number, cells = 4) {
  /** @type {Position["piles"]} */
  const piles = Object.fromEntries([...CELLS.slice(0, cells), ...COLUMNS].map((name) => [name, []]));
  const deck = [...Array(52).keys()];
  for (let seed = number, left = 52; left; left--) {
    seed = (Math.imul(seed, 214013) + 2531011) & 0x7fffffff;
    const index = (seed >> 16) % left;
    piles[COLUMNS[(52 - left) % 8]].push(deck[index]);
    deck[index] = deck[left - 1];
  }
  return { piles, home: [0, 0, 0, 0] };
}

/** @returns {number} */
export function randomDeal() {
  const number = 1 + Math.floor(Math.random() * LAST_DEAL);
  return IMPOSSIBLE.includes(number) ? randomDeal() : number;
}

/** @param {number[]} pile */
export function runLength(pile) {
  let start = pile.length - 1;
  while (start > 0 && fits(pile[start], pile[start - 1])) start--;
  return Math.min(pile.length, pile.length - start);
}

/** @param {Position} position @param {number} spareColumns */
const roomWith = (position, spareColumns) => (1 + empty(position, CELLS).length) << spareColumns;

/** How many cards could move together onto another card. @param {Position} position */
export const longestRun = (position) => Math.min(roomWith(position, empty(position, COLUMNS).length), 13);

/** @param {Position} position @param {Move} move @returns {CheckedMove | Refusal} */
export function check(position, move) {
  const { source, target, count = 1 } = move;
  const [cards, onto] = [position.piles[source], position.piles[target]];
  if (source === "h") return { refusal: "StaysHome" };
  if (!cards || (!onto && target !== "h")) return { refusal: "NoSuchCell" };
  if (source === target) return { refusal: "SamePile" };
  if (!cards.length) return { refusal: "NothingThere" };
  if (count > runLength(cards)) return { refusal: "NotARun" };
  if (COLUMNS.includes(target)) return checkOntoColumn(position, move);
  if (count > 1) return { refusal: "OneCardOnly" };
  if (onto?.length) return { refusal: "CellTaken" };
  if (!onto && !isNextHome(position, topOf(cards))) return { refusal: "NotNextHome", card: topOf(cards) };
  return { source, target, count };
}

/** @param {Position} position @param {Move} move @returns {CheckedMove | Refusal} */
function checkOntoColumn(position, { source, target, count }) {
  const [cards, column] = [position.piles[source], position.piles[target]];
  const spareColumns = empty(position, COLUMNS).length - (column.length ? 0 : 1);
  const room = roomWith(position, spareColumns);
  const [run, onto] = [runLength(cards), topOf(column)];
  const fitting = rankOf(onto) - rankOf(topOf(cards));
  count ??= !column.length ? Math.min(run, room) : fitting >= 1 && fitting <= run ? fitting : 1;
  const card = cards[cards.length - count];
  if (column.length && !fits(card, onto)) return { refusal: "DoesNotFit", card, onto };
  return count > room ? { refusal: "RunTooLong", wanted: count, room } : { source, target, count };
}

/** @param {Position} position @param {Move} move */
export const isLegal = (position, move) => !("refusal" in check(position, move));

/** @param {Position} position @param {number} card */
export function isSafe(position, card) {
  const [clubs, diamonds, hearts, spades] = position.home;
  const otherColour = isRed(card) ? Math.min(clubs, spades) : Math.min(diamonds, hearts);
  return isNextHome(position, card) && rankOf(card) <= Math.max(2, otherColour + 1);
}

/** The pile whose card auto-play would take next. @param {Position} position */
export const safePile = (position) =>
  pileNames(position).find((name) => {
    const pile = position.piles[name];
    return pile.length && isSafe(position, topOf(pile));
  });

/** @param {Position} position */
export function isStuck(position) {
  const names = pileNames(position);
  /** @param {string} source */
  const canMove = (source) => ["h", ...names].some((target) => isLegal(position, { source, target }));
  return !isWon(position) && !names.some(canMove);
}

/** Where a tap sends cards: home, onto a card, to an empty column, or else to a cell.
 * @param {Position} position @param {string} source @param {number} count
 * @returns {CheckedMove | Refusal} */
export function bestMove(position, source, count) {
  const cards = position.piles[source];
  const inColumn = COLUMNS.includes(source);
  const targets = [
    "h",
    ...COLUMNS.filter((name) => position.piles[name].length),
    ...(inColumn && count === cards.length ? [] : empty(position, COLUMNS)),
    ...(inColumn ? empty(position, CELLS) : []),
  ];
  const tries = targets.map((target) => check(position, { source, target, count }));
  return (
    tries.find((result) => !("refusal" in result)) ??
    tries.find((result) => "refusal" in result && /Run/.test(result.refusal)) ?? {
      refusal: "Nowhere",
      card: cards[cards.length - count],
    }
  );
}
