// The script's copy of the rules, against the server's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, begin } from "../../static/js/engine/history.js";
import { pack, unpack } from "../../static/js/engine/packing.js";
import { deal, IMPOSSIBLE, isStuck } from "../../static/js/engine/rules.js";
import { fromServer } from "./server.js";

const engine = fromServer("rules");

function outcome(change) {
  if (change.refusal) return change;
  const { clock: _, ...state } = change.state;
  return { ...state, stuck: isStuck(unpack(state.position)) };
}

test("the script agrees with the engine on random play", () => {
  for (const game of engine.games) {
    let state = begin(deal(game.deal, game.cells));
    for (const { deed, expected } of game.steps) {
      const change = apply(state, deed);
      assert.deepEqual({ deal: game.deal, deed, ...outcome(change) }, { deal: game.deal, deed, ...expected });
      state = change.state ?? state;
    }
  }
});

test("that play has thousands of moves, and meets every refusal", () => {
  const seen = engine.games.flatMap(({ steps }) => steps.map(({ deed, expected }) => expected.refusal ?? deed.kind));
  assert.ok(seen.filter((kind) => kind === "move").length >= 10_000);
  for (const refusal of engine.refusals) assert.ok(seen.includes(refusal), refusal);
});

test("the script deals as the engine does, and knows the impossible deals", () => {
  for (const [number, position] of engine.deals) assert.equal(pack(deal(number)), position);
  assert.deepEqual(new Set(IMPOSSIBLE), new Set(engine.impossible));
});
