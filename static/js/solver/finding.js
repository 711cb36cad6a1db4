/**
 * Finds a deal of a kind, as game/deals/finding.py does.
 *
 * @import { Choice } from "../deals/choice.js"
 */

import { pack } from "../engine/packing.js";
import { deal, randomDeal } from "../engine/rules.js";
import { GLANCE, inTurn, search } from "./searches.js";

const MOST = { drawn: 12_000, estimated: 200, rated: 12 };

/** Its number, or nothing if the bounds are reached first. Rejects if the solver can't run. @param {Choice} choice */
export const findDeal = ({ cells, difficulty }) =>
  inTurn(async () => {
    const left = { ...MOST };
    while (left.drawn-- && left.estimated && left.rated) {
      const number = randomDeal();
      if (cells < 4 && (await ask(`solve ${GLANCE}`, number, cells)).verdict !== "winnable") continue;
      if (!difficulty) return number;
      left.estimated--;
      if ((await ask("estimate", number)).difficulty !== difficulty) continue;
      left.rated--;
      const rating = await ask("rate", number);
      if (rating.line && rating.difficulty === difficulty) return number;
    }
    return undefined;
  });

/** @param {string} kind Of request. @param {number} number @param {number} [cells] */
function ask(kind, number, cells) {
  const position = pack(deal(number, cells));
  return search(`${kind} position ${position}`, { position });
}
