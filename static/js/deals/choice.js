/**
 * The kind of deal that New gives, in the cookie that game/deals/choice.py describes.
 *
 * @typedef {{cells: number, difficulty: number, dealt: number, isChosen?: boolean}} Choice A difficulty of 0 is any.
 */

import { byId, every } from "../dom.js";
import * as store from "../sync/store.js";

const COOKIE = "freecell_choice";
const AGE = 400 * 86_400;
const EASY = 2;
const EASY_WINS = 3;

/** @returns {Choice} */
function readChoice() {
  const [kept, cells = 4, difficulty = 0, dealt = 0] =
    document.cookie.match(`${COOKIE}=([0-4])\\.([0-5])\\.(\\d+)`) ?? [];
  return { cells: Number(cells), difficulty: Number(difficulty), dealt: Number(dealt), isChosen: Boolean(kept) };
}

/** The wins that the page was told of, and those that this browser holds. */
export function countWins() {
  const here = store
    .all()
    .filter((game) => game.state.outcome === "won" && !game.leftover && /^(deal|day|race):/.test(game.start));
  return new Set([...(byId("choose-box").dataset.wins?.match(/\S+/g) ?? []), ...here.map(({ id }) => id)]).size;
}

/** The kind that New gives now: with nothing chosen, a newcomer's deals are easy. @returns {Choice} */
export function nextChoice() {
  const kept = readChoice();
  return kept.isChosen ? kept : { cells: 4, difficulty: countWins() < EASY_WINS ? EASY : 0, dealt: 0 };
}

let turn = Date.now();

/** The easy deals that the page came with: see game/deals/easy.py. */
const stock = () => (byId("choose-box").dataset.easy?.match(/\d+/g) ?? []).map(Number);

/** @param {number} deal */
export const isInStock = (deal) => stock().includes(deal);

/** The next of them, for a newcomer. @param {Choice} choice @param {number} [current] */
export function fromStock({ isChosen, difficulty }, current) {
  const others = stock().filter((deal) => deal !== current);
  return !isChosen && difficulty ? others[turn++ % others.length] : undefined;
}

/** The difficulty that a deal is known to have, or 0. @param {number} deal @param {number} cells */
export function difficultyOf(deal, cells) {
  const choice = readChoice();
  if (cells === 4 && isInStock(deal)) return EASY;
  return choice.dealt === deal && choice.cells === cells ? choice.difficulty : 0;
}

/** @param {Choice} choice */
export const isAny = ({ cells, difficulty }) => cells === 4 && !difficulty;

/** One that was not chosen clears the cookie. @param {Choice} choice */
export function keepChoice({ cells, difficulty, dealt, isChosen }) {
  const value = `${cells}.${difficulty}.${dealt}; max-age=${isChosen ? AGE : 0}`;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari before 18.4 has no Cookie Store.
  document.cookie = `${COOKIE}=${value}; path=/; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;
}

/** Empty for any deal. @param {Omit<Choice, "dealt">} choice @param {{difficulties: string[], cells: string[]}} names */
export const nameOf = ({ cells, difficulty }, names) =>
  [names.difficulties[difficulty - 1], names.cells[cells]].filter(Boolean).join(" · ");

/** Mark it in the sheet, which may be older than a win or a choice. */
export function markChoice() {
  const choice = nextChoice();
  for (const button of every("#choose-box [aria-current]")) {
    const { name, value } = /** @type {HTMLButtonElement} */ (button);
    const isChosen = value ? choice[name === "cells" ? "cells" : "difficulty"] === Number(value) : isAny(choice);
    button.setAttribute("aria-current", `${isChosen}`);
  }
}
