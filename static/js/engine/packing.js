/**
 * Cards and positions, and the word that stands for one (see freecell/engine/packing.py).
 * A card is its index in the deck AC AD AH AS 2C …
 *
 * @typedef {object} Position
 * @property {Record<string, number[]>} piles The game's cells and the columns, by name.
 * @property {number[]} home The rank that each suit has reached.
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const CELLS = [..."abcd"];
export const COLUMNS = [..."12345678"];
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** @param {number} card */
export const rankOf = (card) => (card >> 2) + 1;
/** @param {number} card */
export const suitOf = (card) => card & 3;
/** @param {number} rank @param {number} suit */
export const cardOf = (rank, suit) => 4 * (rank - 1) + suit;
/** @param {number} card */
export const codeOf = (card) => RANKS[card >> 2] + SUITS[card & 3];
/** @param {string} code */
export const fromCode = (code) => 4 * RANKS.indexOf(code[0]) + SUITS.indexOf(code[1]);

/** @param {Position} position */
export const cellsOf = ({ piles }) => CELLS.filter((name) => piles[name]);

/** The cell or column that has a card, if it is not home. @param {Position} position @param {number} card */
export const pileWith = ({ piles }, card) => Object.keys(piles).find((name) => piles[name].includes(card));

/** @param {string} word @returns {Position} */
export function unpack(word) {
  const [home, cells, ...columns] = word.split(".");
  /** @param {string} letters */
  const cards = (letters) => [...letters.replace("-", "")].map((l) => LETTERS.indexOf(l));
  const piles = Object.fromEntries([
    ...[...cells].map((letter, at) => [CELLS[at], cards(letter)]),
    ...columns.map((letters, at) => [COLUMNS[at], cards(letters)]),
  ]);
  return { piles, home: [...home].map((digit) => parseInt(digit, 16)) };
}

/** @param {Position} position */
export function pack(position) {
  /** @param {string} name */
  const letters = (name) => position.piles[name].map((card) => LETTERS[card]).join("");
  const home = position.home.map((rank) => rank.toString(16)).join("");
  const cells = cellsOf(position).map((name) => letters(name) || "-");
  return [home, cells.join(""), ...COLUMNS.map(letters)].join(".");
}
