/**
 * Finds a deal of a kind, as game/coach/choosing.py does, and rates it as freecell/solver/rating.py does.
 *
 * @import { Choice } from "../deals/choice.js"
 */

import { pack } from "../engine/packing.js";
import { deal, randomDeal } from "../engine/rules.js";
import { GLANCE, inTurn, PAR, QUICK, search, THOROUGH } from "./searches.js";

const CELL_POINTS = 4;
const GRADE_POINTS = [38, 41, 44, 47];
const MOST = { drawn: 12_000, estimated: 200, rated: 12 };

/** Its number, or nothing if the bounds are reached first. Rejects if the solver can't run. @param {Choice} choice */
export const findDeal = ({ cells, difficulty }) =>
  inTurn(async () => {
    const left = { ...MOST };
    while (left.drawn-- && left.estimated && left.rated) {
      const number = randomDeal();
      if (cells < 4 && !(await isWinnable(number, cells, GLANCE))) continue;
      if (!difficulty) return number;
      left.estimated--;
      if ((await estimate(number)) !== difficulty) continue;
      left.rated--;
      if ((await rate(number)) === difficulty) return number;
    }
    return undefined;
  });

/** From 1 to 5. Only for a task in its turn. @param {number} number */
export async function rate(number) {
  const { steps } = await search(pack(deal(number)), PAR);
  return grade(steps.length, await fewestCells(number, THOROUGH));
}

/** @param {number} number */
async function estimate(number) {
  const { steps } = await search(pack(deal(number)), QUICK, GLANCE);
  return steps.length ? grade(steps.length - 2, await fewestCells(number, GLANCE)) : 5;
}

/** @param {number} par @param {number} cells */
const grade = (par, cells) => 1 + GRADE_POINTS.filter((points) => points <= par + CELL_POINTS * cells).length;

/** @param {number} number @param {number} budget */
async function fewestCells(number, budget) {
  let cells = 4;
  while (cells && (await isWinnable(number, cells - 1, budget))) cells--;
  return cells;
}

/** @param {number} number @param {number} cells @param {number} budget */
const isWinnable = async (number, cells, budget) =>
  (await search(pack(deal(number, cells)), 0, budget)).verdict === "winnable";
