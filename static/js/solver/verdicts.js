/**
 * What is known about whether a game can be won, as in game/play/verdicts.py. Along one line of play,
 * every position before a winnable one is winnable, and every position after a lost one is lost.
 *
 * @import { Game } from "../sync/store.js"
 * @import { Verdict } from "./answers.d.ts"
 */

import { cellsOf } from "../engine/packing.js";
import { IMPOSSIBLE } from "../engine/rules.js";
import { dealOf, positionOf } from "../table/games.js";

export class Verdicts {
  winnableTo = -1;
  lostFrom = Infinity;
  /** @type {Set<string>} Positions that the budget was too small for. */
  undecided = new Set();
  /** @type {string[]} The steps that the depths count along. */
  line = [];
  depth = 0;

  /** @param {Game} game */
  constructor(game) {
    this.id = game.id;
    const isClassic = dealOf(game) > 0 && cellsOf(positionOf(game)).length === 4;
    if (isClassic) this.note(0, IMPOSSIBLE.includes(dealOf(game)) ? "lost" : "winnable");
  }

  /** Move to where the game stands, and forget the part of the line that it has left. @param {Game} game */
  follow(game) {
    const line = game.state.done.split(" ").slice(1);
    const shared = line.findIndex((step, at) => step !== this.line[at]);
    this.depth = line.length;
    if (shared < 0) return;
    this.line = line;
    this.winnableTo = Math.min(this.winnableTo, shared);
    if (this.lostFrom > shared) this.lostFrom = Infinity;
  }

  /** @param {number} depth @param {Verdict} verdict */
  note(depth, verdict) {
    if (verdict === "winnable") this.winnableTo = Math.max(this.winnableTo, depth);
    if (verdict === "lost") this.lostFrom = Math.min(this.lostFrom, depth);
  }

  /** @returns {Verdict} */
  get verdict() {
    if (this.depth <= this.winnableTo) return "winnable";
    return this.depth >= this.lostFrom ? "lost" : "unknown";
  }

  /** How many moves back a lost game could be won; 0 if never; nothing if it is not lost, or that is not known. */
  get back() {
    if (this.verdict !== "lost" || this.lostFrom !== this.winnableTo + 1) return undefined;
    return this.lostFrom && this.depth - this.winnableTo;
  }
}
