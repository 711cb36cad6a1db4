/**
 * Requests to the server, made by htmx. What to do with a reply is for the caller to say.
 *
 * @typedef {import("./store.js").Game} Game
 * @typedef {object} Reply
 * @property {number} status 0 if none came.
 * @property {string} html The board, if the server sent one.
 * @property {string} reason The server's sentence, if it sent one instead.
 * @property {number} wait Seconds that the server asked us to leave it alone.
 * @property {number} [time] The server's clock. Another program on its port would not send it.
 */

import * as logs from "./logs.js";
import { baseOf } from "./store.js";
import { now } from "./time.js";

const LONGEST_LOG = 10_000; // that the server takes back

export const csrfToken = () => document.cookie.match(/(?:^|; )(?:__Host-)?csrftoken=([^;]*)/)?.[1];

/** @param {string} url @param {object} values @returns {Promise<Reply>} */
export async function post(url, values) {
  const reply = { status: 0, html: "", reason: "", wait: 0, time: 0 };
  // htmx queues the requests of one element, so each gets its own.
  const source = document.createElement("i");
  document.getElementById("courier")?.append(source);
  /** @param {Element} _ @param {{xhr: XMLHttpRequest}} info */
  const handler = (_, { xhr }) => {
    reply.status = xhr.status;
    reply.wait = Number(xhr.getResponseHeader("Retry-After")) || 0;
    reply.time = Number(xhr.getResponseHeader("FreeCell-Time"));
    if (xhr.response.startsWith('<div id="board"')) reply.html = xhr.response;
    else if (reply.time && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
      reply.reason = xhr.response.slice(0, 300);
    }
  };
  // The cookie is read now, because the token in a cached page goes stale.
  const headers = { "X-CSRFToken": csrfToken() ?? "" };
  await htmx.ajax("POST", url, { source, values, headers, handler }).catch(() => {});
  source.remove();
  document.documentElement.toggleAttribute("data-offline", !reply.status || reply.status >= 500);
  return reply;
}

/** Send events that build on what the server has acknowledged, and log them if it takes them.
 * @param {Game} game @param {Game["outbox"]} events @param {string} [ask] */
export async function postEvents(game, events, ask = "") {
  const [version, sent] = [baseOf(game), now()];
  const earlier = logs.upTo(game.id, version);
  const isWhole = game.disputed && !ask;
  const reply = await post(`/games/${game.id}/`, {
    start: game.start,
    version,
    after: logs.lastOf(earlier),
    replaces: game.replaces ?? "",
    origin: game.origin ?? "",
    rival: game.rival ?? "",
    quiet: Boolean(game.quiet),
    events: JSON.stringify(events),
    now: sent,
    ask,
    ...(isWhole && { earlier: earlier.length > LONGEST_LOG ? "" : earlier.join(",") }),
  });
  if (reply.html && reply.status === 200 && !isWhole) logs.extend(game, version, events, (reply.time || sent) - sent);
  return reply;
}

/** @param {string} html */
export function parseBoard(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}
