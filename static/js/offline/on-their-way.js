/** Statistics: how many finished games the server has still to count. */

import "../baseline.js";
import { on } from "../sync/news.js";
import { isWaiting } from "../sync/outbox.js";
import * as store from "../sync/store.js";

const note = /** @type {HTMLElement} */ (document.getElementById("on-their-way"));

/** @param {import("../sync/store.js").Game} game */
const willCount = (game) =>
  !store.isOpen(game) &&
  !game.leftover &&
  !game.start.startsWith("board:") &&
  !(game.start.startsWith("race:") && game.state.outcome !== "won");

function show() {
  const count = store.all().filter((game) => willCount(game) && isWaiting(game)).length;
  note.hidden = !count;
  note.querySelector("b")?.replaceChildren(`${count}`);
}

for (const name of /** @type {const} */ (["saved", "refused", "recovered", "failed"])) on(name, show);
store.watch(show);
show();
