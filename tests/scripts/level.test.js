import assert from "node:assert/strict";
import { test } from "node:test";
import { DAILY_MOVES, levelAfter, movesAt, seedOf } from "../../static/js/train/level.js";
import { fromServer } from "./server.js";

test("levels and the day's puzzle are the server's", () => {
  const { daily, levels } = fromServer("levels");
  assert.deepEqual([DAILY_MOVES, seedOf("2027-01-09")], daily);
  assert.equal(levels.length, 150);
  for (const [level, length, moves, isFirstTry, after] of levels) {
    assert.deepEqual([movesAt(level), levelAfter(level, moves, isFirstTry)], [length, after]);
  }
});
