import assert from "node:assert/strict";
import { test } from "node:test";
import { fromServer } from "./server.js";

globalThis.document = { documentElement: {} };
const { apply } = await import("../../static/js/engine/history.js");
const { unpack } = await import("../../static/js/engine/packing.js");
const { words } = await import("../../static/js/phrases.js");
const { answer } = await import("../../static/js/reader/answers.js");
const { read } = await import("../../static/js/reader/commands.js");
const { describeMove, describeStep } = await import("../../static/js/table/telling.js");

test("what is typed is read and answered as the server does it, in every language", () => {
  const kinds = new Set();
  for (const { language, games, words: known } of fromServer("reader")) {
    document.documentElement.lang = language;
    Object.assign(words, known);
    for (const { state, auto, told, advice, undo } of games) {
      const position = unpack(state.position);
      for (const [text, wanted] of told) {
        const found = read(text, position, auto);
        const ours = [found.name, found.moves ?? [], found.auto ?? false, answer(found, state)];
        assert.deepEqual(ours, wanted, `${language} ${state.position} ${text}`);
        kinds.add(found.name);
      }
      for (const [move, sentence] of advice) assert.equal(describeMove(position, move), sentence);
      if (undo) assert.equal(describeStep("undo", apply({ ...state, outcome: "open" }, { kind: "undo" }).shifts), undo);
    }
  }
  assert.equal(kinds.size, Object.keys(words.commands).length + 3);
});
