/**
 * Questions to the solver: the long look-ahead, a hint, and the whole way to a win.
 *
 * @import { Event as GameEvent } from "../../engine/history.js"
 * @import { Reply } from "../../sync/post.js"
 * @import { Table } from "../state.js"
 */

import { flush, isWaiting, resolve } from "../../sync/outbox.js";
import { csrfToken, postEvents } from "../../sync/post.js";
import { isOpen } from "../../sync/store.js";
import { board, settings } from "../dom.js";
import { pace } from "../draw/motion.js";
import { markOf } from "../games.js";
import { say } from "../words.js";
import { act, amend, newEvent, refuse, takeStored } from "./playing.js";

/** @type {Reply} */
const NO_REPLY = { status: 0, html: "", reason: "", wait: 0, time: 0 };
const THINKING = 400; // milliseconds before a hint is slow enough to say so

/**
 * Ask about the position on the table, once its moves are saved. htmx swaps the answer in.
 * @param {Table} table @param {string} question @param {GameEvent[]} events
 * @returns {Promise<Reply | null>} Null if the game has moved on meanwhile.
 */
async function ask(table, question, events) {
  const mark = markOf(table.state.game);
  const isCurrent = () => markOf(table.state.game) === mark;
  await flush();
  takeStored(table);
  const { game } = table.state;
  if (!isCurrent()) return null;
  if (isWaiting(game)) return NO_REPLY;
  const reply = await postEvents(events.length ? "hints" : "looks", game, { events, ask: question }, (answer) => {
    if (answer.status !== 200 && isCurrent()) resolve(game.id, answer);
  });
  return isCurrent() && !table.state.game.quiet && !(reply.html && reply.status !== 200) ? reply : null;
}

/** Fetch the server's board. @param {Table} table */
export async function refreshBoard(table, question = "", retries = 3) {
  const { game, served, isLookingAhead } = table.state;
  if (isLookingAhead || !game.state.version) return;
  table.change({ isLookingAhead: true });
  const reply = await ask(table, question, []);
  table.change({ isLookingAhead: false });
  if (!reply || (reply.html && table.state.served !== served)) lookAhead(table);
  else if (!reply.html && retries) setTimeout(() => lookAhead(table, retries - 1), 1000 * (reply.wait || 2));
}

/** Run the longer search, if the server's board calls for it. @param {Table} table @param {number} [retries] */
export function lookAhead(table, retries) {
  const question = table.state.served?.data.ask;
  if (question) refreshBoard(table, question, retries);
}

/**
 * Returns whether help came. The `hint` event skips the outbox, so one that never arrives is not counted.
 * @param {Table} table @param {"hint" | "way"} question
 */
export async function requestHelp(table, question) {
  const { game, hintsAsked } = table.state;
  if (!isOpen(game)) return refuse(table, { refusal: "GameOver" });
  if (hintsAsked.includes(markOf(game)) || settings.help === "none") return false;
  table.change({ hintsAsked: [...hintsAsked, markOf(game)] });
  const thinking = { text: say("thinking"), stays: true };
  const slow = setTimeout(() => table.change({ message: thinking }), THINKING);
  const reply = await ask(table, question, [newEvent(table, "hint")]);
  clearTimeout(slow);

  let { message } = table.state;
  if (reply?.html) message = { text: table.state.served?.data.message ?? "", stays: true };
  else if (reply)
    message = { text: (reply.status < 500 && reply.reason) || say(csrfToken() ? "hintOffline" : "noCookies") };
  else if (message === thinking) message = { text: "" };
  table.change({ message, hintsAsked: table.state.hintsAsked.filter((mark) => mark !== markOf(game)) });
  return Boolean(reply?.html);
}

/** Go back to where the game could be won, and play the rest slowly enough to follow. @param {Table} table */
export async function showTheWay(table) {
  const { back, line } = ((await requestHelp(table, "way")) && table.state.served?.data) || {};
  if (!line || (Number(back) && !act(table, "go-back", { steps: Number(back) }))) return;
  table.change({ message: { text: say("showing"), stays: true } });
  showMoves(table, line.split(" "));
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
  setTimeout(makeNext, 900 * Math.max(pace(), 0.5));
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
  if (table.state.box === "lost") amend(table, { quiet: true });
  table.change({ box: "" });
  flush();
}
