/**
 * Which game a table shows. The page may come from a cache, or have been made before the outbox was
 * emptied, so the stored games may be newer than it.
 *
 * @import { Game } from "../sync/store.js"
 */

import { dayOf } from "../daily/dates.js";
import { toContinue } from "../offline/continuing.js";
import { isNewerThan, isOpen } from "../sync/store.js";

/**
 * Picks the newer of the server's game and the stored ones.
 * @param {Game} served @param {Game[]} stored The last played first.
 * @param {{named: string | null, isResumed: boolean, madeAt: number, today: string}} page
 *   The id in its address, whether Continue led to it, when it was asked for, and the server's date.
 * @returns {Game | undefined} None if the served game has ended here, and must be dealt afresh.
 */
export function chooseGame(served, stored, { named, isResumed, madeAt, today }) {
  const unsent = stored.filter((game) => game.outbox.length && isOpen(game));
  const isTodayWon = stored.some((game) => dayOf(game) === today && game.state.outcome === "won");
  const resumed = isResumed && toContinue(unsent, today, isTodayWon);
  if (resumed) return resumed;

  const sameStart = stored.filter((game) => game.start === served.start);
  const copy = sameStart.find((game) => game.id === served.id);
  const isAhead = copy && (copy.outbox.length || copy.state.version > served.state.version);
  const wanted = sameStart.find((game) => game.id === named);
  if (wanted && (wanted === copy ? isAhead : wanted.outbox.length)) return wanted;
  if (isAhead) return [copy, ...sameStart].find(isOpen);

  const newer = sameStart.find((game) => isOpen(game) && isNewerThan(game, madeAt));
  return newer && newer !== copy && isOpen(served) && named !== served.id ? newer : served;
}
