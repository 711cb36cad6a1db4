import assert from "node:assert/strict";
import { test } from "node:test";
import { titleFor } from "../../static/js/titles.js";
import { fromServer } from "./server.js";

test("every language gets the server's titles", () => {
  const languages = fromServer("titles");
  assert.ok(languages.length > 1);
  for (const { words, titles } of languages) {
    for (const [start, title] of titles) assert.equal(titleFor(start, words), title);
  }
});
