/**
 * In practice, each move is followed by whether the game can still be won.
 *
 * @import { State, Table } from "../table/state.js"
 */

import { advise } from "../solver/advice.js";
import { isOpen } from "../sync/store.js";
import { settings } from "../table/dom.js";
import { markOf } from "../table/games.js";
import { say } from "../table/words.js";

export const SENTENCES = { winnable: "canWin", lost: "cannotWin", unknown: "undecided" };

/** @param {Table} table */
export function tellVerdicts(table) {
  /** @param {State} state */
  async function watch({ game, step }) {
    const isOwnStep = step?.shifts.length && step.kind !== "show-me";
    if (!isOwnStep || !isOpen(game) || settings.help === "none") return;
    const isWanted = () => markOf(table.state.game) === markOf(game) && !table.state.way;
    const advice = await advise(game, "look", isWanted).catch(() => undefined);
    // The box of a dead end says as much.
    const isTold = advice?.verdict === "lost" && (table.state.box || (settings.help === "all" && !game.playsOn));
    if (advice && isWanted() && !isTold && !table.state.message.text)
      table.change({ message: { text: say(SENTENCES[advice.verdict]) } });
  }
  table.teacher = { watch };
}
