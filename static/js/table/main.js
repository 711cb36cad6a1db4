/** Starts a table that the server has drawn, unless its page has a script of its own for that. */

import "../baseline.js";
import * as store from "../sync/store.js";
import { now } from "../sync/time.js";
import { chooseGame } from "./choosing.js";
import { board, main, one, settings } from "./dom.js";
import { again } from "./games.js";
import { start } from "./start.js";

/** @type {import("./state.js").Table | undefined} */
export let table;

if (!main.matches(".own-start")) {
  const served = { ...store.fromBoard(board), rival: one('[name="rival"]').getAttribute("value") ?? "" };
  const isAfresh = served.start.startsWith("board:") && new URLSearchParams(location.search).has("again");
  if (isAfresh) history.replaceState(null, "", `?game=${served.id}`);
  const named = new URLSearchParams(location.search).get("game");
  const game = chooseGame(served, store.all(), {
    named,
    isResumed: "resumed" in settings,
    madeAt: performance.timeOrigin,
    today: main.dataset.today ?? "",
  });
  if (game === served) {
    // The server hears the time only with a move, so the stored clock may be later.
    const copy = store.load(served.id);
    const clock = Math.max(served.state.clock, (store.isOpen(served) && copy?.state.clock) || 0);
    // After moves that were made elsewhere, the game may have been winnable again.
    const { playsOn, winnableTo } = (copy?.state.version === served.state.version && copy) || {};
    const touched = copy?.touched ?? now();
    // The server hears of a challenge that was opened mid-game only with the next move.
    const rival = (location.search.includes("challenge=") && served.rival) || copy?.rival || served.rival;
    const ours = { touched, playsOn, winnableTo, rival, hints: copy?.hints, byNext: copy?.byNext };
    table = start({ ...served, state: { ...served.state, clock }, ...ours }, { isDrawn: true });
  } else {
    table = start(game ?? again(served));
  }
}
