/**
 * Restart, Give up, New deal and Next. None costs a loss without asking.
 *
 * @import { Choice } from "../../deals/choice.js"
 * @import { Game } from "../../sync/store.js"
 * @import { Table } from "../state.js"
 */

import { fromStock, isAny, keepChoice, nextChoice } from "../../deals/choice.js";
import { nextAfter } from "../../deals/series.js";
import { randomDeal } from "../../engine/rules.js";
import * as store from "../../sync/store.js";
import { mayLeave } from "../../sync/unstored.js";
import { byId } from "../dom.js";
import {
  again,
  cellCountOf,
  dealOf,
  depthOf,
  isAtStake,
  isInPlay,
  isOrdinary,
  markOf,
  numberedGame,
} from "../games.js";
import { LAID } from "../state.js";
import { describeKind, say, titleOf } from "../words.js";
import { whileThinking } from "./help.js";
import { act, record } from "./playing.js";

/** @param {Table} table */
const giveUp = (table) => !isInPlay(table.state.game) || act(table, "give-up");

/** @param {Table} table @param {string} name */
const ask = (table, name) => table.change({ sheet: { name, version: table.state.game.state.version } });

/** @param {Table} table */
export const tellOfEarlierWin = (table) =>
  import("../../deals/earlier.js").then(
    (earlier) => earlier.tellOfEarlierWin(table),
    () => {},
  );

/** @param {Table} table @param {Game} game */
function lay(table, game) {
  const dealt = () => `${say("dealt", { number: dealOf(game) })} ${describeKind(dealOf(game), cellCountOf(game))}`;
  table.change({
    game,
    step: { kind: "dealt", shifts: [] },
    message: { text: "" },
    announcement: { text: isOrdinary(game) ? dealt().trim() : titleOf(game) },
  });
  tellOfEarlierWin(table);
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

/** One undo for each move. @param {Table} table */
export function backToStart(table) {
  const depth = depthOf(table.state.game);
  if (depth) record(table, "undo", {}, depth);
}

/**
 * An ordinary game is given up, and so is a leftover. A daily or practice game is kept for later.
 * @param {Table} table @param {boolean} isConfirmed
 */
export async function newDeal(table, isConfirmed) {
  const { game } = table.state;
  if (isOrdinary(game) && isAtStake(game) && !isConfirmed) return ask(table, "new");
  // With nothing chosen, a game with fewer cells is followed by its like.
  const kept = nextChoice();
  const isFree = !kept.isChosen || isAny(kept);
  const choice =
    isFree && isOrdinary(game) && cellCountOf(game) < 4 ? { ...kept, cells: cellCountOf(game), difficulty: 0 } : kept;
  // A page has only so many cells, and that of a daily or practice game has parts of its own.
  const mayLay = isOrdinary(game) && choice.cells === cellCountOf(game);
  const dealt =
    mayLay && (isAny(choice) ? randomDeal() : (fromStock(choice, dealOf(game)) ?? (await find(table, choice))));
  if (markOf(table.state.game) !== markOf(game)) return;
  if ((isOrdinary(game) || game.leftover) && !giveUp(table)) return;
  if (dealt) {
    if (choice === kept) keepChoice({ ...choice, dealt });
    lay(table, numberedGame(dealt, choice.cells));
  } else if (mayLeave(byId("unstored").textContent)) {
    location.assign(isFree ? game.next : "/new/");
  }
}

/**
 * The next deal in order. Whatever offers it has asked about a loss already.
 * @param {Table} table @param {number} told Its number, if the server has given one.
 */
export function nextDeal(table, told) {
  const { game } = table.state;
  const ours = nextAfter(game);
  const next = told && told !== ours?.deal ? { deal: told } : ours;
  if (!next || !giveUp(table)) return;
  // It may have been begun already.
  const begun = store.all().find((other) => other.start === `deal:${next.deal}:4` && store.isOpen(other));
  if (begun) return location.assign(begun.url);
  lay(table, { ...numberedGame(next.deal), byNext: true });
  if (next.skipped) table.change({ message: { text: say("skipped", { number: next.skipped }) } });
}

/** Nothing if this browser's solver can't, so that the server is asked. @param {Table} table @param {Choice} choice */
async function find(table, choice) {
  table.change({ isBusy: true });
  const finding = import("../../solver/finding.js").then(({ findDeal }) => findDeal(choice)).catch(() => undefined);
  const found = await whileThinking(table, finding);
  table.change({ isBusy: false });
  return found;
}
