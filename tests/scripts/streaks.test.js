import assert from "node:assert/strict";
import { test } from "node:test";
import { longestIn, streakOn, streakThrough } from "../../static/js/daily/streaks.js";

// Two days, a gap, and then three that span a leap day. The order is mixed, and one day was won twice.
const WON = ["2028-03-01", "2028-02-25", "2028-02-29", "2028-02-26", "2028-02-28", "2028-02-29"];

test("a win that closes a gap joins the days on both sides", () => {
  assert.equal(streakThrough(WON, "2028-02-27"), 0);
  assert.equal(streakThrough([...WON, "2028-02-27"], "2028-02-27"), 6);
});

test("today does not break a streak until it is over", () => {
  const streaks = ["2028-03-01", "2028-03-02", "2028-03-03"].map((today) => streakOn(WON, today));
  assert.deepEqual(streaks, [3, 3, 0]);
});

test("a day that was won by a clock that ran ahead is not counted before it comes", () => {
  assert.equal(streakOn(WON, "2028-02-28"), 1);
});

test("a later day that the server has crowned is counted", () => {
  assert.equal(streakOn(WON, "2028-02-28", WON), 3);
  assert.equal(streakOn(["2028-02-29"], "2028-02-28", ["2028-02-29"]), 1);
  assert.equal(streakOn(["2028-02-29"], "2028-02-28"), 0);
});

test("the longest streak may be any of them, or none", () => {
  assert.equal(longestIn([...WON, "2028-03-09"]), 3);
  assert.equal(longestIn([]), 0);
});
