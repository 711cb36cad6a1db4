/**
 * What this browser's solver has found, drawn as the server draws its own answers.
 *
 * @import { State } from "../state.js"
 * @import { Memory } from "./table.js"
 */

import { board, byId, one, setAttribute } from "../dom.js";
import { dealOf, positionOf } from "../games.js";
import { showDeadEnd } from "./box.js";
import { markHint } from "./hint.js";

/** @param {State} state @param {boolean} isNew Else the server's board has just been swapped in over it. @param {Memory} memory */
export function drawAdvice({ advice, game, box }, isNew, memory) {
  if (!advice) return;
  if (advice.verdict !== "unknown") setAttribute(board, "data-verdict", advice.verdict);
  if (advice.par) one('#box [data-figure="par"]')?.replaceChildren(`${advice.par}`);
  if (!isNew) return;
  const needsCells = advice.verdict === "lost" && !game.state.version && dealOf(game) && byId("impossible").hidden;
  if (needsCells) byId("needs-cells").hidden = Boolean(box);
  if (advice.hint && advice.isAnswer) markHint(positionOf(game), advice.hint);
  if (advice.verdict === "lost" && box && !advice.way) showDeadEnd(memory, box, game, advice);
}
