/**
 * Which game a table shows, and which it warns of. The page may come from a cache, or have been made
 * before the outbox was emptied, so the stored games may be newer than it.
 *
 * @import { Game } from "../sync/store.js"
 */

import { isNewerThan, isOpen, slotOf } from "../sync/store.js";
import { isAtStake, markOf } from "./games.js";

/**
 * Picks the newer of the server's game and the stored ones.
 * @param {Game} served @param {Game[]} stored The last played first.
 * @param {{named: string | null, isResumed: boolean, madeAt: number}} page
 *   The id in its address, whether Continue led to it, and when it was asked for.
 * @returns {Game | undefined} None if the served game has ended here, and must be dealt afresh.
 */
export function chooseGame(served, stored, { named, isResumed, madeAt }) {
  const unsent = stored.filter((game) => game.outbox.length);
  if (isResumed && unsent.some(isOpen)) return unsent.find(isOpen);

  const sameStart = stored.filter((game) => game.start === served.start);
  const copy = sameStart.find((game) => game.id === served.id);
  const isAhead = copy && (copy.outbox.length || copy.state.version > served.state.version);
  const wanted = sameStart.find((game) => game.id === named);
  if (wanted && (wanted === copy ? isAhead : wanted.outbox.length)) return wanted;

  // The first release ended a game by naming it in the next one.
  const wasReplaced = copy && !wanted && !isOpen(copy) && unsent.some((game) => game.replaces === copy.id);
  if (isAhead || wasReplaced) return [copy, ...sameStart].find(isOpen);

  const newer = sameStart.find((game) => isOpen(game) && isNewerThan(game, madeAt));
  return newer && newer !== copy && isOpen(served) && named !== served.id ? newer : served;
}

/**
 * The game that a first move on this table would give up.
 * @param {Game} game @param {Game[]} stored @param {boolean} isOffline The server has not been asked.
 * @returns {{replaces: string, stored?: Game}} Its mark, or "", and the game unless the page names it already.
 */
export function gameAtRisk(game, stored, isOffline) {
  const replaces = game.replaces ?? "";
  if (game.state.version || game.start.startsWith("board:")) return { replaces };
  const current = stored.find((other) => isOpen(other) && slotOf(other) === slotOf(game));
  if (current && (current.outbox.length || isOffline)) {
    return { replaces: isAtStake(current) ? markOf(current) : "", stored: current };
  }
  const hasEnded = stored.some((other) => other.id === replaces.split(".")[0] && !isOpen(other));
  return { replaces: hasEnded ? "" : replaces };
}
