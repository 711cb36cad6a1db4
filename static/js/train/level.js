/** The level at puzzles, by the rules of game/train/puzzles.py. */

const LEVELS_EACH = 3;
const TOP_LEVEL = 15;
const RANDOM_SEEDS = 10_000_000;

export const DAILY_MOVES = 4;

/** @param {number} level */
export const movesAt = (level) => 2 + Math.floor((level - 1) / LEVELS_EACH);

/** @param {number} level @param {number} moves @param {boolean} isFirstTry */
export const levelAfter = (level, moves, isFirstTry) =>
  isFirstTry
    ? Math.min(level + Number(moves >= movesAt(level)), TOP_LEVEL)
    : Math.max(level - Number(moves <= movesAt(level)), 1);

export const randomSeed = () => Math.floor(Math.random() * RANDOM_SEEDS);

/** @param {string} day Such as `2026-10-31`. */
export const seedOf = (day) => Number(day.replaceAll("-", ""));
