/**
 * Questions to the server about the game on the table. Each is answered with its board. The solver's
 * help comes this way only in a browser that can't run the solver itself.
 *
 * @import { Event as GameEvent } from "../../engine/history.js"
 * @import { Reply } from "../../sync/post.js"
 * @import { Table } from "../state.js"
 */

import { keepPlan, planOf } from "../../solver/plan.js";
import { flush, isWaiting, resolve } from "../../sync/outbox.js";
import { csrfToken, NO_REPLY, postEvents } from "../../sync/post.js";
import { isLesson } from "../../sync/store.js";
import { one, readBoard } from "../dom.js";
import { markOf } from "../games.js";
import { say } from "../words.js";
import { amend, newEvent, takeStored } from "./playing.js";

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
  if (isWaiting(game) || isLesson(game)) return NO_REPLY;
  const batch = { events, ask: question, plan: events.length ? planOf(game.id) : "" };
  const reply = await postEvents(events.length ? "hints" : "looks", game, batch, (answer) => {
    if (answer.status !== 200 && isCurrent()) resolve(game.id, answer);
  });
  return isCurrent() && !(reply.html && reply.status !== 200) ? reply : null;
}

/**
 * The state that the server's board brings. Only this browser knows that "Keep playing" was chosen,
 * so it takes "No way to win" out again.
 * @param {Table} table @param {boolean} [isAnswer] The player asked for the board.
 */
export function takeBoard(table, isAnswer = false) {
  if (table.state.game.playsOn && !isAnswer) one('#box[data-box="lost"]')?.remove();
  return readBoard(isAnswer);
}

/** Fetch the server's board. @param {Table} table */
export async function refreshBoard(table, question = "", retries = 3) {
  const { game, served, isFetching } = table.state;
  if (isFetching || !game.state.version) return;
  table.change({ isFetching: true });
  const reply = await ask(table, question, []);
  table.change({ isFetching: false });
  if (!reply || (reply.html && table.state.served !== served)) askToLook(table);
  else if (!reply.html && retries) setTimeout(() => askToLook(table, retries - 1), 1000 * (reply.wait || 2));
}

/** Have the server run its longer search, if its board calls for one. @param {Table} table @param {number} [retries] */
export function askToLook(table, retries) {
  const { served, isUnaided } = table.state;
  if (isUnaided && served?.data.ask) refreshBoard(table, served.data.ask, retries);
}

/**
 * The `hint` event skips the outbox, so help that never arrives is not counted.
 * @param {Table} table @param {"hint" | "way"} question
 * @returns {Promise<{back?: number, way?: string[]} | undefined>} Nothing, unless help came.
 */
export async function askForHelp(table, question) {
  const reply = await ask(table, question, [newEvent(table, "hint")]);
  if (!reply) return undefined;
  if (!reply.html) {
    const text = (reply.status < 500 && reply.reason) || say(csrfToken() ? "hintOffline" : "noCookies");
    table.change({ message: { text } });
    return undefined;
  }
  amend(table, { helped: true });
  const { message = "", reason, back, line, plan } = table.state.served?.data ?? {};
  keepPlan(table.state.game.id, plan);
  table.change({ message: { text: message, reason, stays: true } });
  return { back: Number(back), way: line?.split(" ") };
}
