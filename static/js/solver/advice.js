/**
 * The solver's help in a game: the look-ahead, hints, the way to a win, and par. It takes the same
 * steps as game/play/advice.py, so that the browser and the server give the same answers.
 *
 * @import { Game } from "../sync/store.js"
 * @import { Step, Verdict } from "./answers.d.ts"
 * @import { Reason } from "./reasons.js"
 * @typedef {"look" | "hint" | "way" | "par"} Question
 * @typedef {object} Advice
 * @property {Verdict} verdict
 * @property {number} [back] In a lost game, how many moves back it could be won; 0 if never.
 * @property {string} [hint] The next move of a win.
 * @property {Reason} [reason] For the hint. Later hints keep to the plan, so it comes true.
 * @property {string[]} [way] The moves of a win, from `back` moves ago.
 * @property {number} [par]
 * @typedef {{game: Game, known: Verdicts, isWanted: () => boolean}} Inquiry
 */

import { apply, rewind } from "../engine/history.js";
import { isWon, safePile } from "../engine/rules.js";
import * as storage from "../sync/storage.js";
import { positionOf } from "../table/games.js";
import { reasonFor } from "./reasons.js";
import { inTurn, PAR, QUICK, ready, search } from "./searches.js";
import { Verdicts } from "./verdicts.js";

export { ready };

const PLAN = "freecell.plan";
const PONDERING = 500; // milliseconds on one position, after which its hint is made ready
const MOST_UNDECIDED = 2; // positions that the search for a way back may step around

/** @type {Verdicts | undefined} */
let known;
/** @type {Step[]} The last short line that was found. */
let latest = [];

/** @type {Record<Question, (inquiry: Inquiry) => Promise<Partial<Advice> | void>>} */
const QUESTIONS = { look: lookAhead, hint, way, par };

/**
 * Rejects if this browser can't run the solver.
 * @param {Game} game @param {Question} question
 * @param {() => boolean} isWanted Once it is false, no more searches begin, and the answer is only what is known.
 * @returns {Promise<Advice>}
 */
export const advise = (game, question, isWanted) =>
  inTurn(async () => {
    await ready();
    if (known?.id !== game.id) known = new Verdicts(game);
    known.follow(game);
    const found = await QUESTIONS[question]({ game, known, isWanted });
    return { verdict: known.verdict, back: known.back, ...found };
  });

/** While the player thinks, it also finds the line that a hint would need. @param {Inquiry} inquiry */
async function lookAhead(inquiry) {
  const { game, known, isWanted } = inquiry;
  await look(inquiry);
  const { position } = game.state;
  const prepare = async () => isWanted() && !planned(game, position).length && shortLine(position);
  if (known.verdict === "winnable") setTimeout(() => inTurn(prepare).catch(() => {}), PONDERING);
}

/** Decide the position and, if it is lost, find the way back by bisection. @param {Inquiry} inquiry */
async function look(inquiry) {
  const { known, isWanted } = inquiry;
  if (known.verdict === "unknown" && isWanted()) await judge(inquiry, known.depth);
  // A position that is too hard need not matter: its neighbours may settle the question.
  const skipped = new Set();
  while (known.verdict === "lost" && skipped.size <= MOST_UNDECIDED && isWanted()) {
    const depths = [...Array(known.lostFrom).keys()].filter((at) => at > known.winnableTo && !skipped.has(at));
    if (!depths.length) return;
    const depth = depths[depths.length >> 1];
    if ((await judge(inquiry, depth)) === "unknown") skipped.add(depth);
  }
}

/** @param {Inquiry} inquiry @param {number} depth */
async function judge({ game, known }, depth) {
  const position = positionBefore(game, known.depth - depth);
  const verdict = known.undecided.has(position) ? "unknown" : (await search(position)).verdict;
  if (verdict === "unknown") known.undecided.add(position);
  known.note(depth, verdict);
  return verdict;
}

/** @param {Inquiry} inquiry */
async function hint(inquiry) {
  const { game, known, isWanted } = inquiry;
  const moves = planned(game, game.state.position);
  if (moves.length) return firstOf(game, moves);
  const safeMove = safeMoveToPlan(game);
  if (safeMove) return { hint: safeMove };
  await look(inquiry);
  return known.verdict === "winnable" && isWanted() ? firstOf(game, await plan(game, game.state.position)) : {};
}

/** @param {Game} game @param {string[]} line */
const firstOf = (game, line) => ({ hint: line[0], reason: reasonFor(positionOf(game), line) });

/** With auto-play off, the plan waits until the safe cards have gone. @param {Game} game */
function safeMoveToPlan(game) {
  const pile = safePile(positionOf(game));
  const result = pile && apply(game.state, { kind: "move", move: `${pile}h`, auto: true });
  if (!result || "refusal" in result) return undefined;
  const leadsOn = isWon(positionOf({ ...game, ...result })) || planned(game, result.state.position).length;
  return leadsOn ? `${pile}h` : undefined;
}

/** @param {Inquiry} inquiry */
async function way(inquiry) {
  const { game, known, isWanted } = inquiry;
  await look(inquiry);
  if (!isWanted() || (known.verdict !== "winnable" && !known.back)) return {};
  const position = positionBefore(game, known.back ?? 0);
  const moves = planned(game, position);
  return { way: moves.length ? moves : await plan(game, position) };
}

/** @param {Inquiry} inquiry */
async function par({ game, known }) {
  known.note(known.depth, "winnable");
  return { par: (await search(rewind(game.state).position, PAR)).steps.length };
}

/**
 * The rest of the plan, if it passes through the position. Keeping to one line is what stops hints
 * from looping: two fresh searches could each lead to the other's start.
 * @param {Game} game @param {string} position @returns {string[]}
 */
function planned(game, position) {
  const stored = storage.read(PLAN);
  /** @type {Step[]} */
  const steps = stored?.id === game.id ? stored.steps : [];
  const at = steps.findIndex((step) => step.position === position);
  return at < 0 ? [] : steps.slice(at).map((step) => step.move);
}

/** @param {Game} game @param {string} position */
async function plan(game, position) {
  const steps = await shortLine(position);
  storage.write(PLAN, { id: game.id, steps });
  return steps.map((step) => step.move);
}

/** @param {string} position */
async function shortLine(position) {
  if (latest[0]?.position !== position) latest = (await search(position, QUICK)).steps;
  return latest;
}

/** @param {Game} game @param {number} steps */
function positionBefore({ state }, steps) {
  const result = apply(state, { kind: "go-back", steps, auto: true });
  if ("refusal" in result) throw new Error(`The game has no position ${steps} moves back`);
  return result.state.position;
}
