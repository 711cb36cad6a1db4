/**
 * The solver's help in a game: the look-ahead, hints, the way to a win, and par. The core works each
 * out (freecell/solver/core/advice.h); this keeps what it has found from one question to the next.
 *
 * @import { Game } from "../sync/store.js"
 * @import { Reason, Reply, Verdict } from "./answers.d.ts"
 * @typedef {"look" | "hint" | "way" | "par"} Question
 * @typedef {object} Advice
 * @property {Verdict} verdict
 * @property {number} [back] In a lost game, how many moves back it could be won; 0 if never.
 * @property {string} [hint] The next move of a win.
 * @property {Reason} [reason] For the hint. Later hints keep to the plan, so it comes true.
 * @property {string[]} [way] The moves of a win, from `back` moves ago.
 * @property {number} [par]
 */

import { rewind } from "../engine/history.js";
import { IMPOSSIBLE } from "../engine/rules.js";
import { cellCountOf, dealOf } from "../table/games.js";
import { keepPlan, planOf } from "./plan.js";
import { inTurn, PAR, ready, search, THOROUGH } from "./searches.js";

export { ready };

const PONDERING = 500; // milliseconds on one position, after which its hint is made ready
const PATIENCE = 3; // the search for a way back ends once so many positions have been too hard
const NOWHERE = -1;

/** The verdicts found so far, as depths along these steps of this game. */
let findings = { id: "", steps: [""], known: [NOWHERE, NOWHERE] };
/** @type {{request: string, reply: Reply} | undefined} The last hint that was made ready. */
let prepared;

/**
 * Rejects if this browser can't run the solver.
 * @param {Game} game @param {Question} question
 * @param {() => boolean} isWanted Once it is false, no more searches begin, and the answer may be "unknown".
 * @returns {Promise<Advice>}
 */
export const advise = (game, question, isWanted) =>
  inTurn(async () => {
    await ready();
    if (question === "par") return par(game);
    follow(game);
    const reply = await inquire(game, question, isWanted);
    if (question === "look" && reply.verdict === "winnable") ponder(game, isWanted);
    const { verdict, back, reason, line = "" } = reply;
    if (reason === undefined) return { verdict, back };
    const way = line.split(" ");
    return question === "hint" ? { verdict, back, hint: way[0], reason: reason ?? undefined } : { verdict, back, way };
  });

/** The core makes one search at a time. @param {Game} game @param {Question} question @param {() => boolean} isWanted */
async function inquire(game, question, isWanted) {
  /** @type {Reply} */
  let reply = { verdict: "unknown" };
  for (let patience = PATIENCE; patience && isWanted(); patience = reply.patience ?? 0) {
    const request = requestFor(game, question, patience);
    reply = prepared?.request === request ? prepared.reply : await search(request, game.state);
    findings.known = reply.known ?? findings.known;
    keepPlan(game.id, reply.plan);
  }
  return reply;
}

/** While the player thinks, find the line that a hint would need. @param {Game} game @param {() => boolean} isWanted */
function ponder(game, isWanted) {
  const prepare = async () => {
    if (!isWanted()) return;
    follow(game);
    const request = requestFor(game, "hint", PATIENCE);
    if (prepared?.request !== request) prepared = { request, reply: await search(request, game.state) };
  };
  setTimeout(() => inTurn(prepare).catch(() => {}), PONDERING);
}

/** @param {Game} game @param {Question} question @param {number} patience */
function requestFor({ id, state }, question, patience) {
  const game = [`position ${state.position}`, state.done, findings.known.join(" "), planOf(id)];
  return `${question} ${THOROUGH} ${patience} ${game.join(";")}`;
}

/** Forget what was found along the part of the line that the game has left. @param {Game} game */
function follow(game) {
  if (findings.id !== game.id) findings = { id: game.id, steps: [], known: knownAtFirst(game) };
  const steps = game.state.done.split(" ").slice(1);
  const shared = steps.findIndex((step, at) => step !== findings.steps[at]);
  if (shared < 0) return;
  const [winnableTo, lostFrom, ...undecided] = findings.known;
  const kept = [Math.min(winnableTo, shared), lostFrom > shared ? NOWHERE : lostFrom];
  findings = { id: game.id, steps, known: [...kept, ...undecided.filter((depth) => depth <= shared)] };
}

/** Every numbered deal has been solved with four cells. @param {Game} game */
function knownAtFirst(game) {
  if (!(dealOf(game) > 0) || cellCountOf(game) < 4) return [NOWHERE, NOWHERE];
  return IMPOSSIBLE.includes(dealOf(game)) ? [NOWHERE, 0] : [0, NOWHERE];
}

/** Of a game that is won. @param {Game} game @returns {Promise<Advice>} */
async function par(game) {
  const start = rewind(game.state);
  const { line } = await search(`short ${PAR} ${THOROUGH} position ${start.position}`, start);
  return { verdict: "winnable", par: line ? line.split(" ").length : 0 };
}
