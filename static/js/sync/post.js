/**
 * Posts to a game through htmx. The page's markup says which element sends each kind of request
 * (`data-sends`), where it goes and what is swapped. This fills in the values, and reads the reply.
 *
 * @import { Game } from "./store.js"
 * @typedef {"moves" | "hints" | "looks"} Kind
 * @typedef {object} Reply
 * @property {number} status 0 if none came.
 * @property {string} html The board or a receipt, if the server sent one.
 * @property {string} reason The server's sentence, if it sent one instead.
 * @property {number} wait Seconds that the server asked us to leave it alone.
 * @property {number} pace Seconds for which it asked us to gather moves.
 * @property {number} time The server's clock, or 0 if the answer was not the server's.
 * @typedef {{events: Game["outbox"], ask?: string, plan?: string, isWhole?: boolean}} Batch
 * @typedef {(reply: Reply) => void} Listener
 * @typedef {{beforeSwap?: Listener, finish: Listener}} Post
 */

import { noteAnswer } from "../offline/connection.js";
import * as logs from "./logs.js";
import { unstoredKeys } from "./storage.js";
import { baseOf, hasUnstoredMoves } from "./store.js";
import { now } from "./time.js";

const LONGEST_LOG = 10_000; // that the server takes back
const RELEASE = import.meta.url.match(/\/static\/([^/]+)/)?.[1];

/** @type {Reply} */
export const NO_REPLY = { status: 0, html: "", reason: "", wait: 0, pace: 0, time: 0 };

let isReady = async () => true;

/** The last cookie of that name, which is the one that Django takes. */
export const csrfToken = () => document.cookie.match(/^(?:.*; )?freecell_csrf=([^;]*)/)?.[1];

/** The id and version of the game whose board a response is, as `id.8`. @param {XMLHttpRequest} xhr */
export const markIn = (xhr) => xhr.getResponseHeader("FreeCell-Game");

/** @param {XMLHttpRequest} xhr @returns {Reply} */
function replyIn(xhr) {
  const time = Number(xhr.getResponseHeader("FreeCell-Time"));
  const isSentence = time && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return {
    status: xhr.status,
    html: markIn(xhr) ? xhr.response : "",
    reason: isSentence ? xhr.response.slice(0, 300) : "",
    wait: Number(xhr.getResponseHeader("Retry-After")) || 0,
    pace: Number(xhr.getResponseHeader("FreeCell-Pace")),
    time,
  };
}

/** @param {Kind} kind */
const senderOf = (kind) => /** @type {Element} */ (document.querySelector(`[data-sends="${kind}"]`));

/** @param {HtmxRequest} request @returns {Post | undefined} */
const postOf = (request) => request.triggeringEvent?.detail?.post;

/** @param {Reply} reply */
const noteConnection = ({ status, time }) => noteAnswer(status, Boolean(time));

/** Call it once on a page, before any post. @param {() => Promise<boolean>} [hasHtmx] */
export function plugIntoHtmx(hasHtmx = isReady) {
  isReady = hasHtmx;
  document.addEventListener("htmx:configRequest", ({ detail: request }) => {
    request.headers["X-CSRFToken"] = csrfToken() ?? ""; // the token in a cached page goes stale
    const { id, values } = request.triggeringEvent?.detail ?? {};
    if (id) request.path = request.path.replace("ID", id);
    Object.assign(request.parameters, values);
  });
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const post = postOf(requestConfig);
    if (!post) return;
    // A request that we abort, as for a newer hint, says nothing about the connection.
    for (const type of ["load", "error", "timeout"]) xhr.addEventListener(type, () => noteConnection(replyIn(xhr)));
    xhr.addEventListener("loadend", () => post.finish(replyIn(xhr)));
  });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const [post, reply] = [postOf(event.detail.requestConfig), replyIn(event.detail.xhr)];
    if (reply.html) post?.beforeSwap?.(reply);
    else if (post) event.preventDefault(); // nothing else is ever swapped in
  });
}

/**
 * @param {Kind} kind @param {string} id @param {object} values
 * @param {Listener} [beforeSwap] Hears of a board before the table decides whether to show it.
 * @returns {Promise<Reply>}
 */
export async function postToGame(kind, id, values, beforeSwap) {
  if (!(await isReady())) {
    noteConnection(NO_REPLY);
    return NO_REPLY;
  }
  const sender = senderOf(kind);
  if (document.readyState !== "complete") htmx.process(sender); // modules run before htmx reads the page
  // Another release tells the page to reload, which moves that are not stored would not survive.
  if (!hasUnstoredMoves()) values = { ...values, release: RELEASE };
  return new Promise((finish) => htmx.trigger(sender, "send", { id, values, post: { beforeSwap, finish } }));
}

/** The fields for events that build on what the server has acknowledged. @param {Game} game @param {Batch} batch */
function fieldsOf(game, { events, ask = "", plan = "", isWhole = false }) {
  const version = baseOf(game);
  const earlier = logs.upTo(game.id, version);
  const keepsLog = earlier.length > 0 && earlier.length < LONGEST_LOG / 2 && !unstoredKeys().length;
  return {
    start: game.start,
    version,
    after: logs.lastOf(earlier),
    rival: game.rival ?? "",
    ...(keepsLog && { keeps_log: true }),
    ...(game.byNext && { by_next: true }),
    events: JSON.stringify(events),
    now: now(),
    ask,
    ...(plan && { plan }),
    ...(isWhole && { earlier: earlier.length > LONGEST_LOG ? "" : earlier.join(",") }),
  };
}

/**
 * Send events, and log them if the server takes them. With `isWhole` that log goes too, and the
 * server decides what to keep.
 * @param {Kind} kind @param {Game} game @param {Batch} batch @param {Listener} beforeSwap
 */
export function postEvents(kind, game, batch, beforeSwap) {
  const [fields, { events, isWhole }] = [fieldsOf(game, batch), batch];
  return postToGame(kind, (isWhole && game.origin) || game.id, fields, (reply) => {
    if (reply.status === 200 && !isWhole) logs.extend(game, fields.version, events, reply.time - fields.now);
    beforeSwap(reply);
  });
}

/** Unlike htmx's request, this outlives the page. No answer is heard. @param {Game} game @param {Batch} batch */
export function postOnLeaving(game, batch) {
  const fields = {
    ...fieldsOf(game, batch),
    release: RELEASE,
    drawn: true,
    keeps_log: false,
    csrfmiddlewaretoken: csrfToken(),
  };
  const body = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, `${value}`]));
  navigator.sendBeacon(senderOf("moves").getAttribute("hx-post")?.replace("ID", game.id) ?? "", body);
}

/** @param {string} html */
export function parseBoard(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}
