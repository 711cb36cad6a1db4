// static/js/table/choosing.js: which game a table shows.

import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.addEventListener = () => {}; // the store listens for other tabs
const { chooseGame } = await import("../../static/js/table/choosing.js");

const game = (id, version = 0, unsent = 0, more = {}) => {
  const { outcome = "open", start = "deal:1:4", ...rest } = more;
  return { id, start, state: { version, outcome }, outbox: Array(unsent).fill({}), ...rest };
};

const PAGE = { named: null, isResumed: false, madeAt: 1000, today: "2026-12-02" };
const SERVED = game("a", 2);
const AHEAD = game("a", 3);
const UNSENT = game("a", 2, 1);
const ENDED = game("a", 3, 1, { outcome: "given-up" });
const ANOTHER = game("b", 1, 1);
const SAVED_SINCE = game("b", 1, 0, { synced: 1001 });
const WON = game("b", 9, 1, { outcome: "won" });
const ELSEWHERE = game("c", 1, 1, { start: "deal:2:4" });
const JUST_SAVED = game("c", 1, 0, { start: "deal:2:4", synced: 1001 });
const OLD_DAY = game("d", 1, 1, { start: "day:2026-12-01:5" });
const TODAY = game("e", 1, 1, { start: "day:2026-12-02:5" });
const TODAY_WON = game("w", 9, 1, { outcome: "won", start: TODAY.start });

// What is stored, how the page was reached, and the game to show. With none, it is dealt afresh.
const CHOICES = {
  "nothing stored": [[], {}, SERVED],
  "a copy that is level": [[game("a", 2)], {}, SERVED],
  "a copy that is behind": [[game("a", 1)], {}, SERVED],
  "a copy that is ahead": [[AHEAD], {}, AHEAD],
  "a copy with unsent moves": [[UNSENT], {}, UNSENT],
  "it has ended here": [[ENDED], {}, undefined],
  "it has ended, but is named": [[ENDED], { named: "a" }, ENDED],
  "it was restarted here": [[ANOTHER, ENDED], {}, ANOTHER],
  "another was begun here": [[ANOTHER], {}, ANOTHER],
  "another, but this one is named": [[ANOTHER], { named: "a" }, SERVED],
  "another was saved before the page": [[game("b", 1, 0, { synced: 999 })], {}, SERVED],
  "another was saved since": [[SAVED_SINCE], {}, SAVED_SINCE],
  "a named win is unsent": [[WON], { named: "b" }, WON],
  "another deal is unsent": [[ELSEWHERE], {}, SERVED],
  "and Continue led here": [[ELSEWHERE], { isResumed: true }, ELSEWHERE],
  "it was saved while Continue was on its way": [[JUST_SAVED], { isResumed: true }, JUST_SAVED],
  "an old day's game waits": [[OLD_DAY], { isResumed: true }, SERVED],
  "also behind today's": [[OLD_DAY, TODAY], { isResumed: true }, TODAY],
  "until today's is won": [[TODAY_WON, OLD_DAY], { isResumed: true }, OLD_DAY],
};

for (const [name, [stored, page, shown]] of Object.entries(CHOICES)) {
  test(name, () => assert.equal(chooseGame(SERVED, stored, { ...PAGE, ...page }), shown));
}
