/**
 * What this browser's solver has found, drawn as the server draws its own answers.
 *
 * @import { Position } from "../../engine/packing.js"
 * @import { State } from "../state.js"
 * @import { Memory } from "./table.js"
 */

import { readMove } from "../../engine/history.js";
import { suitOf } from "../../engine/packing.js";
import { check } from "../../engine/rules.js";
import { board, cardButton, endOf, homeButton, one, pileOf } from "../dom.js";
import { positionOf } from "../games.js";
import { showDeadEnd } from "./box.js";
import { wipe } from "./cards.js";

/** @param {State} state @param {boolean} isNew Else the server's board has just been swapped in over it. @param {Memory} memory */
export function drawAdvice({ advice, game, box }, isNew, memory) {
  if (!advice) return;
  if (advice.verdict !== "unknown") board.dataset.verdict = advice.verdict;
  if (advice.par) one('#box [data-figure="par"]')?.replaceChildren(`${advice.par}`);
  if (!isNew) return;
  if (advice.hint && advice.isAnswer) markHint(positionOf(game), advice.hint);
  if (advice.verdict === "lost" && box && !advice.way) showDeadEnd(memory, box, game, advice);
}

/** @param {Position} position @param {string} word */
function markHint(position, word) {
  const move = check(position, readMove(word));
  if ("refusal" in move) return;
  const [card] = position.piles[move.source].slice(-move.count);
  wipe(true);
  cardButton(card).dataset.hint = "source";
  (move.target === "h" ? homeButton(suitOf(card)) : endOf(pileOf(move.target))).dataset.hint = "target";
}
