/**
 * The solver's help: the look-ahead, par, a hint, and the whole way to a win. It comes from this
 * browser's solver where that runs, and else from the server's.
 *
 * @import { Advice, Question } from "../../solver/advice.js"
 * @import { Game } from "../../sync/store.js"
 * @import { Table } from "../state.js"
 */

import { isStuck } from "../../engine/rules.js";
import { slowness } from "../../speed.js";
import { isOpen } from "../../sync/store.js";
import { board, isReading, one, pageLoaded, settings } from "../dom.js";
import { dealOf, depthOf, isDaily, markOf, positionOf } from "../games.js";
import { isDeadEnd } from "../state.js";
import { describeMove, say } from "../words.js";
import { askForHelp, askToLook, refreshBoard } from "./asking.js";
import { act, amend, logHint, refuse } from "./playing.js";

const THINKING = 400; // milliseconds before a search is slow enough to say so
const TIME_TO_HEAR = 4000; // milliseconds for a screen reader to say a move
export const DOUBLE_TAP = 600; // milliseconds within which a second press is a slip

/** @type {Promise<typeof import("../../solver/advice.js")> | undefined} One promise, so that questions keep their order. */
let solver;

/** It is fetched once the page has loaded, so that it never holds up the first paint. */
function loadSolver() {
  solver ??= pageLoaded.then(() => import("../../solver/advice.js"));
  return solver;
}

/** Have the solver running before it is needed, and before the connection can fail. @param {Table} table */
export function startSolver(table) {
  const started = loadSolver().then(({ ready }) => ready());
  started.catch(() => noteSolver(table, false));
}

/** @param {Table} table @param {boolean} isWorking */
function noteSolver(table, isWorking) {
  if (table.state.isUnaided !== isWorking) return;
  table.change({ isUnaided: !isWorking });
  if (!isWorking && !table.state.served) refreshBoard(table); // the server has left the looking ahead to us
}

/**
 * @param {Table} table @param {Question} question @param {Game} game
 * @returns {Promise<Advice | undefined>} Nothing if this browser can't run the solver.
 */
async function consult(table, question, game) {
  // "Keep playing" ends at any winnable position, however briefly it was on the table.
  const isWanted = () => markOf(table.state.game) === markOf(game) || Boolean(game.playsOn && question === "look");
  const advice = await loadSolver()
    .then(({ advise }) => advise(game, question, isWanted))
    .catch(() => undefined);
  noteSolver(table, Boolean(advice));
  if (advice?.verdict === "winnable" && game.playsOn && table.state.game.id === game.id) {
    amend(table, { playsOn: false });
  }
  return advice;
}

/** Find out what the table tells unasked: par after a win, and whether the game is lost. @param {Table} table */
export async function lookAhead(table, game = table.state.game) {
  // The server sees only the last position of a batch, so it may miss a winnable one.
  const isBack = game.playsOn && depthOf(game) <= (game.winnableTo ?? -1);
  if (isBack && table.state.game.id === game.id) amend(table, { playsOn: false });
  const hasPar = game.state.outcome === "won" && dealOf(game) > 0;
  const isWatched = settings.help === "all" || (settings.help !== "none" && isStuck(positionOf(game)));
  if (table.teacher?.isGuiding || (!hasPar && !(isOpen(game) && isWatched))) return;
  const advice = await consult(table, hasPar ? "par" : "look", game);
  if (!advice) askToLook(table);
  else if (markOf(table.state.game) === markOf(game)) show(table, advice, false);
}

/** @param {Table} table @param {Advice} advice @param {boolean} isAnswer The player asked for it. */
function show(table, advice, isAnswer) {
  const { game, box } = table.state;
  const kind = isStuck(positionOf(game)) ? "stuck" : "lost";
  const isNews = kind === "lost" && game.state.done && !game.playsOn;
  const opensBox = advice.verdict === "lost" && !advice.way && (isAnswer || isNews);
  table.change({ advice: { ...table.state.advice, ...advice, isAnswer }, box: opensBox ? kind : box });
}

/**
 * @param {Table} table @param {"hint" | "way"} question
 * @returns {Promise<{back?: number, way?: string[]} | undefined>} Nothing, unless help came.
 */
export async function requestHelp(table, question) {
  const { game, hintsAsked } = table.state;
  if (!isOpen(game)) refuse(table, { refusal: "GameOver" });
  if (!isOpen(game) || hintsAsked.includes(markOf(game)) || settings.help === "none") return undefined;
  // At a dead end that is showing, a hint could only say that again, so it costs nothing.
  const isKnown = question === "hint" && isDeadEnd(table.state.box);
  if (question === "hint" && !isKnown && !acceptsCost(table)) return undefined;
  table.change({ hintsAsked: [...hintsAsked, markOf(game)], held: null });
  const getHelp = async () => {
    const advice = await consult(table, question, game);
    if (markOf(table.state.game) !== markOf(game)) return undefined;
    if (isKnown) return void (advice && show(table, advice, true));
    return advice ? answer(table, question, advice) : askForHelp(table, question);
  };
  const help = await whileThinking(table, getHelp());
  table.change({ hintsAsked: table.state.hintsAsked.filter((mark) => mark !== markOf(game)) });
  return help;
}

/** A daily game's first hint takes two presses: the first only says what it costs. @param {Table} table */
function acceptsCost(table) {
  const { game, message } = table.state;
  if (!isDaily(game) || game.helped || game.hints?.length || game.leftover) return true;
  if (message.costToldAt) return performance.now() - message.costToldAt > DOUBLE_TAP;
  table.change({ message: { text: say("hintCost"), stays: true, costToldAt: performance.now() }, held: null });
  return false;
}

/** Say so, if the solver takes long. @template T @param {Table} table @param {Promise<T>} work */
export async function whileThinking(table, work) {
  const thinking = { text: say("thinking"), stays: true };
  const slow = setTimeout(() => table.change({ message: thinking }), THINKING);
  const result = await work;
  clearTimeout(slow);
  if (table.state.message === thinking) table.change({ message: { text: "" } });
  return result;
}

/** Help is logged before it shows, so that it is always counted. @param {Table} table @param {Question} question @param {Advice} advice */
function answer(table, question, advice) {
  if (!logHint(table)) return undefined;
  const isUndecided = question === "way" ? !advice.way : advice.verdict !== "lost";
  const otherwise = isUndecided ? say("tooHard") : "";
  const text = advice.hint ? describeMove(positionOf(table.state.game), advice.hint) : otherwise;
  const reason = advice.reason && say(`aim-${advice.reason.aim}`, advice.reason);
  table.change({ message: { text, reason, stays: true } });
  show(table, advice, true);
  return advice;
}

/** Go back to where the game could be won, and play the rest slowly enough to follow. @param {Table} table */
export async function showTheWay(table) {
  const { back, way } = (await requestHelp(table, "way")) ?? {};
  if (!way?.length || (back && !act(table, "go-back", { steps: back }))) return;
  table.change({ message: { text: say("showing"), stays: true } });
  showMoves(table, way);
}

/** @param {Table} table @param {string[]} way */
function showMoves(table, way) {
  const makeNext = () => {
    if (table.state.way !== way) return;
    const [move, ...rest] = way;
    if (act(table, "show-me", { move, auto: true }) && rest.length) showMoves(table, rest);
    else table.change({ way: null, message: { text: "" } });
  };
  table.change({ way });
  setTimeout(makeNext, isReading() ? TIME_TO_HEAR : 900 * Math.max(slowness(), 0.5));
}

/** While the way is shown, any tap or key hands the game back, and does nothing else. @param {Table} table @param {Event} event */
export function takeOver(table, event) {
  if (!table.state.way) return;
  table.change({ way: null, message: { text: say("yourTurn") } });
  if (event.type === "keydown" || board.contains(/** @type {Node} */ (event.target))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Close the box. "No way to win" then stays away until the game can be won again. @param {Table} table */
export function dismissBox(table) {
  const { box, game } = table.state;
  const back = Number(one("#box-go-back")?.dataset.steps ?? Infinity);
  if (box === "lost") amend(table, { playsOn: true, winnableTo: Math.max(depthOf(game) - back, -1) });
  table.change({ box: "" });
}
