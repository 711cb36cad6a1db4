/**
 * Why a winning line makes its first move, as in freecell/solver/reasons.py.
 *
 * @import { Position } from "../engine/packing.js"
 * @import { CheckedMove } from "../engine/rules.js"
 * @typedef {{aim: "room" | "reach" | "empty" | "place" | "cell", card?: number, column?: string}} Reason
 * @typedef {CheckedMove & {before: Position, after: Position, card: number, onto?: number}} Step
 */

import { apply, begin, readMove } from "../engine/history.js";
import { CELLS, COLUMNS, cellsOf, rankOf, suitOf, unpack } from "../engine/packing.js";
import { check, longestRun, topOf } from "../engine/rules.js";

const HORIZON = 5;

/** The most telling one, if the next few moves show any. @param {Position} position @param {string[]} line */
export function reasonFor(position, line) {
  const steps = [...played(position, line.slice(0, HORIZON))];
  return (steps.length && reasons(steps).next().value) || undefined;
}

/** @param {Position} before @param {string[]} line @returns {Generator<Step>} */
function* played(before, line) {
  for (const word of line) {
    const [move, change] = [
      check(before, readMove(word)),
      apply(begin(before), { kind: "move", move: word, auto: true }),
    ];
    if ("refusal" in move || "refusal" in change) return;
    const after = unpack(change.state.position);
    const onto = COLUMNS.includes(move.target) ? topOf(before.piles[move.target]) : undefined;
    yield { ...move, before, after, card: change.shifts[0].cards[0], onto };
    before = after;
  }
}

/** @param {Step[]} steps @returns {Generator<Reason, void>} */
function* reasons(steps) {
  const [first, ...later] = steps;
  const [{ source }, { home }] = [first, steps[steps.length - 1].after];
  const covered = first.before.piles[source].slice(0, -first.count);

  for (const { onto, count, card } of later) {
    const hasMadeRoom = longestRun(first.before) < count && count <= longestRun(first.after);
    if (onto !== undefined && hasMadeRoom) yield { aim: "room", card };
  }
  const gone = covered.filter((card) => rankOf(card) <= home[suitOf(card)]);
  if (gone.length) yield { aim: "reach", card: Math.min(...gone) };
  if (COLUMNS.includes(source) && steps.some(({ after }) => !after.piles[source].length)) {
    yield { aim: "empty", column: source };
  }
  for (const { onto, card, count, target } of later) {
    if (onto !== undefined && covered.includes(onto)) yield { aim: "reach", card: onto };
    if (covered.includes(card) && count === 1 && COLUMNS.includes(target)) yield { aim: "reach", card };
  }
  for (const { onto, card } of later) {
    if (COLUMNS.includes(first.target) && onto === topOf(first.before.piles[source])) yield { aim: "place", card };
  }
  for (const { before, target, card } of later) {
    const free = cellsOf(before).filter((name) => !before.piles[name].length);
    if (CELLS.includes(source) && CELLS.includes(target) && free.length === 1) yield { aim: "cell", card };
  }
}
