/** The time of day, except that it never runs backwards: games are sent and dated by it. */

import * as storage from "./storage.js";

const KEY = "freecell.time";

/** In milliseconds. Each reading is later than the last, in any tab, though the clock is put back. */
export function now() {
  const stored = storage.read(KEY);
  const [last, ahead] = [Number(stored?.last) || 0, Number(stored?.ahead) || 0];
  const [clock, time] = [Date.now(), Math.max(Date.now() + ahead, last + 1)];
  storage.write(KEY, { last: time, ahead: time - clock });
  return time;
}
