/**
 * Answers to typed questions, as game/reader/answers.py gives them. A test compares the two.
 *
 * @import { State } from "../engine/history.js"
 * @import { Position } from "../engine/packing.js"
 * @import { Command } from "./commands.js"
 */

import { apply } from "../engine/history.js";
import { COLUMNS, cardOf, cellsOf, fromCode, unpack } from "../engine/packing.js";
import { check, isWon, pileNames } from "../engine/rules.js";
import { say, words } from "../phrases.js";
import { describePile, describePlace, describeShift, describeStep, nameCards, namePlace } from "../table/telling.js";

/** @type {Record<string, (position: Position, about: string, state: State) => string>} */
const ANSWERS = {
  pile: (position, name) => (position.piles[name] ? describePile(position, name) : say("NoSuchCell")),
  where: (position, code) => describePlace(position, fromCode(code)),
  cells: (position) => positionLines(position)[0],
  home: (position) => positionLines(position)[1],
  position: (position) => positionLines(position).join(". "),
  moves: legalMoves,
  last: (position, _, state) => lastMove(state, position),
  next(position) {
    const wanted = position.home.flatMap((rank, suit) => (rank < 13 ? cardOf(rank + 1, suit) : []));
    return wanted.map((card) => describePlace(position, card)).join(" ") || say("allHome");
  },
  help: () => say("help"),
  rivals: () => say("notACommand", { text: words.commands.rivals }), // outside a race
};

/** @param {Command} question @param {State} state */
export const answer = ({ name, about = "" }, state) => ANSWERS[name]?.(unpack(state.position), about, state) ?? about;

/** The free cells, the foundations and the eight columns. @param {Position} position */
export function positionLines(position) {
  const { piles, home } = position;
  const cells = cellsOf(position).map((name) => `${name.toUpperCase()} ${nameCards(piles[name]) || say("nothing")}`);
  const tops = home.flatMap((rank, suit) => (rank ? cardOf(rank, suit) : []));
  return [
    say("holds", { place: say("cellsLine"), cards: cells.join(", ") || "0" }),
    say("holds", { place: say("homeLine"), cards: nameCards(tops) || say("nothing") }),
    ...COLUMNS.map((name) => describePile(position, name)),
  ];
}

/** @param {State} state @param {Position} position */
function lastMove(state, position) {
  const undone = apply({ ...state, outcome: "open" }, { kind: "undo", auto: false });
  const redone = "state" in undone && apply(undone.state, { kind: "redo", auto: false });
  if (!redone || "refusal" in redone) return say("noMoveYet");
  return describeStep("redo", redone.shifts, unpack(undone.state.position), position);
}

/** An empty place takes any card, so it is named once and not for each. @param {Position} position */
function legalMoves(position) {
  const [{ piles }, names] = [position, pileNames(position)];
  const told = ["h", ...COLUMNS.filter((name) => piles[name].length)].flatMap((target) =>
    names.flatMap((source) => {
      const move = check(position, { source, target });
      return "refusal" in move ? [] : describeShift({ cards: piles[source].slice(-move.count), target });
    }),
  );
  const empty = names.filter((name) => !piles[name].length).map(namePlace);
  if (empty.length) told.push(say("anyCard", { places: empty.join(", ") }));
  return isWon(position) ? say("allHome") : told.join(" ") || say("noMoves");
}
