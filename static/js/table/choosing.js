/**
 * Which game a table shows. The page may come from a cache, or have been made before the outbox was
 * emptied, so the stored games may be newer than it.
 *
 * @import { Game } from "../sync/store.js"
 */

import { dayOf } from "../daily/dates.js";
import { toContinue } from "../offline/continuing.js";
import { isNewerThan, isOpen } from "../sync/store.js";
import { hasOwnTable } from "./games.js";

/**
 * The game that the address names, or else the last played, if the page could not know of it.
 * No logs are compared here: that is for the server, when the outbox is sent.
 * @param {Game} served @param {Game[]} stored The last played first.
 * @param {{named: string | null, isResumed: boolean, madeAt: number, today: string}} page
 *   The id in its address, whether Continue led to it, when it was asked for, and the server's date.
 * @returns {Game | undefined} None if the served game has ended here, and must be dealt afresh.
 */
export function chooseGame(served, stored, { named, isResumed, madeAt, today }) {
  const unheardOf = stored.filter((game) => isOpen(game) && isNewerThan(game, madeAt) && !hasOwnTable(game));
  const isTodayWon = stored.some((game) => dayOf(game) === today && game.state.outcome === "won");
  const resumed = isResumed && toContinue(unheardOf, today, isTodayWon);
  if (resumed) return resumed;

  const sameStart = stored.filter((game) => game.start === served.start);
  const news = sameStart.filter((game) =>
    game.id === served.id ? game.outbox.length || game.state.version > served.state.version : isNewerThan(game, madeAt),
  );
  const wanted = news.find((game) => game.id === named);
  if (wanted) return wanted;
  if (news.some((game) => game.id === served.id)) return sameStart.find(isOpen);
  return (isOpen(served) && named !== served.id && news.find(isOpen)) || served;
}
