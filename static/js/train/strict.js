/** Starts the table of strict play, which takes moves, and giving up, and nothing else. */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { on } from "../sync/news.js";
import { flush } from "../sync/outbox.js";
import * as store from "../sync/store.js";
import { act } from "../table/actions/playing.js";
import { board, byId, settings } from "../table/dom.js";
import { start } from "../table/start.js";
import { LAID } from "../table/state.js";
import { say } from "../table/words.js";

const served = store.fromBoard(board);
const ours = store.load(served.id);
const isAhead = ours && (ours.outbox.length > 0 || ours.state.version > served.state.version);
// The server hears the time only with a move, so the stored clock may be later.
const clock = Math.max(served.state.clock, (store.isOpen(served) && ours?.state.clock) || 0);
let streak = byId("kind").textContent;
let hasGivenUp = false;

settings.help = "none";
const table = isAhead
  ? start(ours)
  : start({ ...served, touched: ours?.touched, state: { ...served.state, clock } }, { isDrawn: true });

/** @param {string} key */
const refuse = (key) => table.change({ message: { text: say(key), isRefusal: true } });
const forbid = () => refuse("NotInStrictPlay");

/** @param {unknown} _ @param {HTMLElement} [button] */
function resign(_, button) {
  const { game } = table.state;
  if (!store.isOpen(game)) return;
  if (!button?.closest("#resign-box, #box"))
    return table.change({ sheet: { name: "resign", version: game.state.version } });
  hasGivenUp = act(table, "give-up");
  if (hasGivenUp) table.change({ step: LAID });
}

/** The next deal follows from this game's end, so the server must have that first. */
const next = () =>
  store.isOpen(table.state.game) ? refuse("finishFirst") : flush().then(() => location.assign(served.url));

/** Laying the cards wipes the streak, and only the server's board can change it. */
function drawStreak() {
  streak = byId("kind").textContent || streak;
  byId("kind").textContent = streak;
}

table.teacher = {
  isGuiding: true,
  watch: drawStreak,
  actions: { undo: forbid, redo: forbid, hint: forbid, restart: forbid, new: next, resign },
};
drawStreak();

on("saved", ({ id }) => {
  const game = store.load(id);
  const isLost = hasGivenUp && id === served.id && game?.state.done && !game.outbox.length;
  if (isLost) location.replace(`/games/${id}/review/`);
});
// The server's game may have other cells than this page.
on("refused", ({ id, game }) => id === served.id && game.id !== id && location.replace(served.url));
