/** Questions to the solver: the long look-ahead, a hint, and the whole way to a win. */

import { flush, resolve } from "../sync/outbox.js";
import { csrfToken, postEvents } from "../sync/post.js";
import * as boxes from "./boxes.js";
import * as clock from "./clock.js";
import { board, byId, clearMarks, focus, settings } from "./dom.js";
import { pace } from "./motion.js";
import * as session from "./session.js";
import { refuse, say, show } from "./words.js";

let looking = false;
let wondering = ""; // the game and version that a hint has been asked for
let showing = 0;

/** Ask about the position on the table. Gives no reply if the player has moved on since.
 * @param {string} question @param {object[]} [events] */
async function ask(question, events = []) {
  const { id, state } = session.current();
  await flush();
  const isCurrent = () => session.current().id === id && session.current().state.version === state.version;
  if (!isCurrent()) return null;
  const { outbox, quiet, disputed } = session.stored();
  if (outbox.length || quiet || disputed) return { status: 0, html: "", reason: "", wait: 0 };
  const reply = await postEvents(session.current(), events, question);
  if (!isCurrent() || session.current().quiet) return null;
  if (reply.html && reply.status !== 200) return resolve(id, reply), null;
  return reply;
}

/** Fetch the server's board, after the longer search if the last one called for it.
 * @param {string} [question] @param {number} [attempts] */
export async function refresh(question = "", attempts = 3) {
  if (looking || !session.current().state.version) return;
  looking = true;
  const reply = await ask(question);
  looking = false;
  if (reply?.html && !wondering && !board.querySelector("[data-hint]")) session.accept(reply.html);
  else if (!reply) lookIfWanted();
  else if (!reply.html && attempts) setTimeout(() => lookIfWanted(attempts - 1), 1000 * (reply.wait || 2));
}

/** @param {number} [attempts] */
export function lookIfWanted(attempts) {
  if (board.dataset.ask) refresh(board.dataset.ask, attempts);
}

/** A hint that never arrives is not kept in the outbox, so it is not held against the player.
 * @param {"hint" | "way"} question */
async function wonder(question) {
  if (!session.isOpen()) return refuse({ refusal: "GameOver" }), false;
  const { id, state } = session.current();
  const place = id + state.version;
  if (wondering === place || settings.help === "none") return false;
  wondering = place;
  session.countAsking(1);
  const slow = setTimeout(() => show(say("thinking"), true), 400);
  const reply = await ask(question, [session.stamp("hint")]);
  clearTimeout(slow);
  if (wondering === place) wondering = "";
  if (reply?.html) {
    clearMarks("data-hint");
    board.getAnimations({ subtree: true }); // lets the blink end, so that it starts again
    session.accept(reply.html, true);
    show(board.dataset.message ?? "", true);
  } else if (reply) {
    show((reply.status < 500 && reply.reason) || say(csrfToken() ? "hintOffline" : "noCookies"));
  } else if (byId("message").textContent === say("thinking")) {
    show("");
  }
  session.countAsking(-1);
  return Boolean(reply?.html);
}

export const hint = () => wonder("hint");

/** Go back to where the game could be won, and play the rest slowly enough to follow. */
export async function showTheWay() {
  if (!(await wonder("way")) || !board.dataset.line) return;
  const [steps, line] = [Number(board.dataset.back), board.dataset.line.split(" ")];
  if (steps && !session.act("go-back", { steps })) return;
  show(say("showing"), true);
  const pause = 900 * Math.max(pace(), 0.5);
  const next = () => {
    const moved = session.act("show-me", { move: line.shift(), auto: true });
    showing = moved && line.length ? setTimeout(next, pause) : 0;
    if (!showing) show("");
  };
  showing = setTimeout(next, pause);
}

/** Any tap or key hands the game back, and does nothing else. @param {Event} event */
function takeOver(event) {
  if (!showing) return;
  clearTimeout(showing);
  showing = 0;
  show(say("yourTurn"));
  if (event.type === "keydown" || board.contains(/** @type {Node} */ (event.target))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function keepPlaying() {
  session.amend({ quiet: true });
  boxes.close();
  clock.update();
  if (document.activeElement === document.body) focus(byId("title"));
  flush();
}

addEventListener("pointerdown", takeOver, true);
addEventListener("keydown", takeOver, true);
document.addEventListener("visibilitychange", takeOver);
session.events.addEventListener("board", () => lookIfWanted());
session.events.addEventListener("stale", () => refresh());
