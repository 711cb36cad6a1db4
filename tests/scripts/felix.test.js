import assert from "node:assert/strict";
import { test } from "node:test";

const stored = new Map();
globalThis.localStorage = { getItem: (key) => stored.get(key), setItem: (key, text) => stored.set(key, text) };
let pages = 0;

/** A 1 for each occasion that he comes to on a new page, which knows only what was stored. */
async function visits(pose, occasions) {
  const { isDue } = await import(`../../static/js/felix/visits.js?page=${pages++}`);
  return Array.from({ length: occasions }, () => Number(isDue(pose))).join("");
}

test("Felix comes less often once he is known, but to every record", async () => {
  assert.equal((await visits("cheer", 5)) + (await visits("cheer", 6)), "11100010001");
  assert.equal(await visits("record", 6), "111111");
});
