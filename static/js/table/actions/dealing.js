/**
 * Restart, Give up and New deal. Each asks first if it would cost a loss.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { Table } from "../state.js"
 */

import { randomDeal } from "../../engine/rules.js";
import { mayLeave } from "../../sync/unstored.js";
import { byId } from "../dom.js";
import { again, dealOf, isAtStake, isInPlay, isOrdinary, numberedGame } from "../games.js";
import { LAID } from "../state.js";
import { say } from "../words.js";
import { act } from "./playing.js";

/** @param {Table} table */
const giveUp = (table) => !isInPlay(table.state.game) || act(table, "give-up");

/** @param {Table} table @param {string} name */
const ask = (table, name) => table.change({ sheet: { name, version: table.state.game.state.version } });

/** @param {Table} table @param {Game} game */
function lay(table, game) {
  table.change({
    game,
    step: { kind: "dealt", shifts: [] },
    warning: game.replaces ? {} : null,
    message: { text: "" },
    announcement: { text: isOrdinary(game) ? say("dealt", { number: dealOf(game) }) : game.title },
  });
}

/** @param {Table} table @param {boolean} isConfirmed */
export function restart(table, isConfirmed) {
  const { game } = table.state;
  if (isAtStake(game) && !isConfirmed) ask(table, "restart");
  else if (giveUp(table)) lay(table, game.state.version ? again(game) : game);
}

/** End the game, and stay at its table. @param {Table} table @param {boolean} isConfirmed */
export function resign(table, isConfirmed) {
  if (!isAtStake(table.state.game)) return;
  if (!isConfirmed) ask(table, "resign");
  else if (giveUp(table)) table.change({ step: LAID });
}

/** As so many undos, since `go-back` counts as the solver's help. @param {Table} table */
export function backToStart(table) {
  const depth = table.state.game.state.done.split(" ").length - 1;
  if (depth) act(table, "undo", {}, depth);
}

/**
 * An ordinary game is given up, and so is a leftover. A daily or practice game is kept for later.
 * @param {Table} table @param {boolean} isConfirmed
 */
export function newDeal(table, isConfirmed) {
  const { game } = table.state;
  if (isOrdinary(game) && isAtStake(game) && !isConfirmed) return ask(table, "new");
  if ((isOrdinary(game) || game.leftover) && !giveUp(table)) return;
  if (/^deal:\d+:4$/.test(game.start)) {
    lay(table, { ...numberedGame(randomDeal()), replaces: game.state.version ? "" : game.replaces });
  } else if (mayLeave(byId("unstored").textContent)) {
    location.assign(game.next); // only the server can prove a deal with fewer cells, or knows the ordinary game
  }
}
