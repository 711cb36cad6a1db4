/**
 * Applies an event to a game's state, as freecell/engine/log.py and history.py do.
 *
 * @typedef {import("./packing.js").Position} Position
 * @typedef {import("./rules.js").Move} Move
 * @typedef {import("./rules.js").Refusal} Refusal
 * @typedef {object} State
 * @property {string} position Packed.
 * @property {string} done Steps, each after a space; the latest is last.
 * @property {string} undone
 * @property {string} outcome `open`, `won`, `shown` or `given-up`.
 * @property {number} version
 * @property {number} moves
 * @property {number} clock
 * @typedef {{kind: string, move?: string, steps?: number, auto: boolean}} Action
 * @typedef {Action & {id: string, at: number, clock: number | null}} Event
 * @typedef {{cards: number[], target: string}} Shift Cards that went somewhere together.
 * @typedef {{state: State, shifts: Shift[]}} Change
 */

import { SUITS, cardOf, pack, suitOf, unpack } from "./packing.js";
import { check, isSafe, isWon, safePile, topOf } from "./rules.js";

/** @param {Move} move */
export const writeMove = ({ source, target, count }) =>
  source + target + (count ? `v${count.toString(16)}` : "");

/** @param {string} word @returns {Move} */
export const readMove = ([source, target, , count]) => ({
  source,
  target,
  count: count ? parseInt(count, 16) : undefined,
});

/** @param {Position} position @returns {State} */
export const begin = (position) => ({
  position: pack(position),
  done: "",
  undone: "",
  outcome: "open",
  version: 0,
  moves: 0,
  clock: 0,
});

/** A line of play being changed in place. */
class Line {
  /** @type {Shift[]} */
  shifts = [];

  /** @param {State} state */
  constructor(state) {
    this.position = unpack(state.position);
    this.done = state.done.split(" ");
    this.undone = state.undone.split(" ");
  }

  get depth() {
    return this.done.length - 1;
  }

  /** @param {string} source @param {string} target @param {string} detail A count or a suit. */
  shift(source, target, detail) {
    const { piles, home } = this.position;
    const suit = SUITS.indexOf(detail);
    const cards =
      source === "h"
        ? [cardOf(home[suit]--, suit)]
        : piles[source].splice(target === "h" ? -1 : -parseInt(detail, 16));
    if (target === "h") home[suit]++;
    else piles[target].push(...cards);
    this.shifts.push({ cards, target });
    return source + target + detail;
  }

  /** @param {string} source */
  sendHome(source) {
    return this.shift(source, "h", SUITS[suitOf(topOf(this.position.piles[source]))]);
  }

  /** @param {import("./rules.js").CheckedMove} move @param {boolean} auto */
  play({ source, target, count }, auto) {
    let step = target === "h" ? this.sendHome(source) : this.shift(source, target, count.toString(16));
    for (let pile; auto && (pile = safePile(this.position)); ) step += this.sendHome(pile);
    this.done.push(step);
    this.undone = [""];
  }

  /** @param {number} steps */
  undo(steps) {
    for (const step of this.done.splice(this.done.length - steps).reverse()) {
      for (const [from, to, detail] of (step.match(/.../g) ?? []).reverse()) this.shift(to, from, detail);
      this.undone.push(step);
    }
  }

  redo() {
    const step = this.undone.pop() ?? "";
    for (const [from, to, detail] of step.match(/.../g) ?? []) this.shift(from, to, detail);
    this.done.push(step);
  }
}

/** The state that a game began in. @param {State} state */
export function rewind(state) {
  const line = new Line(state);
  line.undo(line.depth);
  return begin(line.position);
}

/** @param {State} state @param {Action} action @returns {Change | Refusal} */
export function apply(state, { kind, move, steps = 1, auto }) {
  if (state.outcome !== "open") return { refusal: "GameOver" };
  const line = new Line(state);
  let cost = kind === "give-up" ? 0 : steps;
  if (move) {
    const checked = check(line.position, readMove(move));
    if ("refusal" in checked) return checked;
    const card = topOf(line.position.piles[checked.source]);
    if (!auto && checked.target === "h" && isSafe(line.position, card)) cost = 0;
    line.play(checked, auto);
  } else if (kind === "redo") {
    if (!state.undone) return { refusal: "NothingToRedo" };
    line.redo();
  } else if (kind !== "give-up") {
    if (steps > line.depth) return { refusal: "NothingToUndo" };
    line.undo(steps);
  }
  const finish = kind === "show-me" ? "shown" : "won";
  return {
    shifts: line.shifts,
    state: {
      position: pack(line.position),
      done: line.done.join(" "),
      undone: line.undone.join(" "),
      outcome: kind === "give-up" ? "given-up" : isWon(line.position) ? finish : "open",
      version: state.version + 1,
      moves: state.moves + cost,
      clock: state.clock,
    },
  };
}
