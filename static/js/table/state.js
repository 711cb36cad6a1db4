/**
 * The table's one state, and the one function that changes it. Input calls an action, the action
 * calls `change`, and draw/ shows the difference.
 *
 * @import { Shift } from "../engine/history.js"
 * @import { CheckedMove } from "../engine/rules.js"
 * @import { Advice } from "../solver/advice.js"
 * @import { Game } from "../sync/store.js"
 *
 * @typedef {{source: string, count?: number, target?: string}} Run
 *   Cards at a pile's end. With no count, as many as the target takes. A typed one may have its target, and wait for a count.
 * @typedef {{run: Run & {count: number}, dx: number, dy: number, over?: string}} Drag `over` would take the drop.
 * @typedef {{kind: string, shifts: Shift[], isTyped?: boolean}} Step
 *   An event's kind, or else `dealt` (by the player), `laid` (another game takes the table) or `elsewhere`.
 * @typedef {{text: string, reason?: string, stays?: boolean, isRefusal?: boolean, costToldAt?: number}} Message
 *   A hint may have a reason. The line that says what a hint costs has the time when it came.
 * @typedef {{name: string, version?: number, text?: string, isByNumber?: boolean}} Sheet
 *   With a version, it asks about the game as it was then. The choice of a deal may open on its number.
 * @typedef {{data: Record<string, string | undefined>, isAnswer: boolean}} Served
 *   The `data-` attributes of the server's board, and whether the player asked for it.
 *
 * @typedef {object} State
 * @property {Game} game With its outbox applied.
 * @property {Step | null} step What this change did to the cards.
 * @property {boolean} isTakingOff Cards have set off, and the next change is their step.
 * @property {Run | null} held Picked up by a tap or a key.
 * @property {Drag | null} drag
 * @property {{card: number} | null} lit Found or looked at, and so drawn whole.
 * @property {"keys" | "pointer" | ""} input What the cards were last played with.
 * @property {Served | null} served The server's board, until a card moves.
 * @property {Advice & {isAnswer: boolean} | null} advice From this browser's solver, until a card moves.
 * @property {boolean} isUnaided This browser's solver has failed, so the server's must help.
 * @property {string} box The kind of box that tells of a win or a dead end, or "".
 * @property {Sheet | null} sheet The dialog that covers the table.
 * @property {Message} message Shown to everyone.
 * @property {{text: string}} announcement Said to screen readers alone.
 * @property {{banked: number, since: number}} clock The time played, and when it last started; 0 if it is stopped.
 * @property {number} [origin] When a race started, by `performance.now()`. Its clock runs from then until it is over.
 * @property {boolean} isVisible
 * @property {{events: number, areDue: boolean}} unsaved In all the outboxes. Unless due, they wait their turn.
 * @property {{reason: string} | null} failure Why they could not be saved.
 * @property {string[]} hintsAsked For each hint on its way, the game's mark.
 * @property {boolean} isBusy The solver is looking for the next deal, or judging a move.
 * @property {boolean} isFetching The server's board is on its way.
 * @property {string[] | null} way The moves that "Show me the way" has still to make.
 * @property {string | null} sought What has been typed of a card that the player wants to find.
 *
 * @typedef {(table: Table, button?: HTMLElement) => unknown} Action One that moves cards returns true.
 *
 * @typedef {object} Teacher What a lesson, a puzzle, a drill, practice, strict play or a race adds to the table.
 * @property {boolean} [isGuiding] The table neither looks ahead nor asks the solver for hints.
 * @property {(move: CheckedMove) => boolean} [allows]
 * @property {(state: State) => void} watch Hears of each step, once it is drawn.
 * @property {Record<string, Action>} [actions] By `data-action`, in place of the table's own.
 *
 * @typedef {object} Table
 * @property {Readonly<State>} state
 * @property {(changes: Partial<State>) => void} change
 * @property {(work: () => void, wait: number) => void} putOff Until so long after the next frame. To read
 *   or change the state does the work first, so no code ever finds a move half made.
 * @property {() => void} catchUp Does that work now.
 * @property {Teacher} [teacher]
 */

import { isStuck } from "../engine/rules.js";
import { isOpen } from "../sync/store.js";
import { isInPlay, lookOf, positionOf } from "./games.js";
import { say } from "./words.js";

/** @type {Step} */
export const LAID = { kind: "laid", shifts: [] };

/** @param {Game} game @param {(state: State, before: State) => void} draw @returns {Table} */
export function createTable(game, draw) {
  /** @type {State} */
  let state = {
    game,
    step: null,
    isTakingOff: false,
    held: null,
    drag: null,
    lit: null,
    input: "",
    served: null,
    advice: null,
    isUnaided: false,
    box: "",
    sheet: null,
    message: { text: "" },
    announcement: { text: "" },
    clock: { banked: game.state.clock, since: 0 },
    isVisible: !document.hidden,
    unsaved: { events: 0, areDue: true },
    failure: null,
    hintsAsked: [],
    isBusy: false,
    isFetching: false,
    way: null,
    sought: null,
  };
  /** @type {(() => void) | undefined} */
  let waiting;
  function catchUp() {
    const work = waiting;
    waiting = undefined;
    work?.();
  }
  return {
    get state() {
      catchUp();
      return state;
    },
    change(changes) {
      catchUp();
      const before = state;
      state = withConsequences({ ...before, step: null, isTakingOff: false, ...changes }, before);
      draw(state, before);
    },
    putOff(work, wait) {
      catchUp();
      waiting = work;
      requestAnimationFrame(() => setTimeout(() => waiting === work && catchUp(), wait));
    },
    catchUp,
  };
}

/** @param {string} [box] A kind of box. */
export const isDeadEnd = (box) => box === "stuck" || box === "lost";

/** In milliseconds. @param {State} state */
export const timePlayed = ({ clock }) => Math.round(clock.banked + (clock.since && performance.now() - clock.since));

/** @param {State} state @param {State} before */
function withConsequences(state, before) {
  const { game } = state;
  if (lookOf(game) !== lookOf(before.game)) state.step ??= { kind: "elsewhere", shifts: [] };
  if (state.step && before.advice?.hint && state.message === before.message) state.message = { text: "" };
  if (state.step)
    Object.assign(state, { held: null, drag: null, lit: null, served: null, advice: null, box: boxFor(game) });
  if (state.sheet?.version && state.sheet.version !== game.state.version) {
    Object.assign(state, { sheet: null, message: { text: say("diverged") } });
  }
  if (!state.unsaved.events) state.failure = null;

  const runs = isInPlay(game) && state.isVisible && !state.box && !state.sheet;
  const isSet = state.step || game.state.clock > timePlayed(before); // another tab's may be later
  if (state.origin && isOpen(game)) {
    if (state.clock.since !== state.origin) state.clock = { banked: 0, since: state.origin };
  } else if (isSet || runs !== Boolean(before.clock.since)) {
    state.clock = { banked: isSet ? game.state.clock : timePlayed(before), since: runs ? performance.now() : 0 };
  }
  return state;
}

/** As far as the rules tell. Only a solver knows of a game that is lost but not stuck. @param {Game} game */
function boxFor(game) {
  if (!isOpen(game)) return game.state.outcome;
  return isStuck(positionOf(game)) ? "stuck" : "";
}
