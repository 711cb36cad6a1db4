/**
 * What the tables of strict play and of races share. Each has one game, which no other replaces.
 *
 * @import { Action } from "./state.js"
 */

import { on } from "../sync/news.js";
import * as store from "../sync/store.js";
import { act } from "./actions/playing.js";
import { board, settings } from "./dom.js";
import { start } from "./start.js";
import { LAID } from "./state.js";
import { say } from "./words.js";

/** The id of the game that was given up on this page. */
let givenUp = "";

/** With the game that the page shows, unless this browser knows it better. */
export function startOwn() {
  const served = store.fromBoard(board);
  const ours = store.all().find((game) => game.start === served.start);
  const isSame = ours?.id === served.id;
  const isAhead = isSame
    ? ours.state.version > served.state.version
    : ours && store.isNewerThan(ours, performance.timeOrigin);
  settings.help = "none";
  if (ours && (isAhead || ours.outbox.length)) return start(ours);
  // The server hears the time only with a move, so the stored clock may be later.
  const clock = Math.max(served.state.clock, isSame && store.isOpen(served) ? ours.state.clock : 0);
  return start({ ...served, touched: ours?.touched, state: { ...served.state, clock } }, { isDrawn: true });
}

/** @param {string} key A sentence's. @returns {Action} */
export const refuseWith = (key) => (table) => table.change({ message: { text: say(key), isRefusal: true } });

/** It asks first, even before a move, unless no move is left. @type {Action} */
export function resign(table, button) {
  const { game } = table.state;
  if (!store.isOpen(game)) return refuseWith("GameOver")(table);
  if (!button?.closest("#resign-box, #box"))
    return table.change({ sheet: { name: "resign", version: game.state.version } });
  if (!act(table, "give-up")) return;
  givenUp = game.id;
  table.change({ step: LAID });
}

/** Once the server has heard of it. @param {(game: store.Game) => unknown} listener */
export function onGivenUp(listener) {
  on("saved", ({ id }) => {
    const game = store.load(id);
    if (id === givenUp && game && !game.outbox.length) listener(game);
  });
}
