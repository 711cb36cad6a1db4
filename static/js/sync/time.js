/** The time of day, except that it never runs backwards: games are sent and dated by it. */

import * as storage from "./storage.js";

const KEY = "freecell.time";

/** In milliseconds. Each reading is later than the last, in any tab, though the clock is put back. */
export function now() {
  const stored = storage.read(KEY);
  const [last, ahead] = [Number(stored?.last) || 0, Number(stored?.ahead) || 0];
  // A clock that has caught up is believed again. Else putting it right would age every waiting game.
  const clock = Date.now();
  const time = clock > last ? clock : Math.max(clock + ahead, last + 1);
  storage.write(KEY, { last: time, ahead: time - clock });
  return time;
}
