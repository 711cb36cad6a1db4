/** The browser's host of the solver. The server's two are in tests/solver/test_hosts.py. */

import "./workers.js";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { apply } from "../../static/js/engine/history.js";
import { pack } from "../../static/js/engine/packing.js";
import { deal } from "../../static/js/engine/rules.js";
import { advise } from "../../static/js/solver/advice.js";
import { startCore } from "../../static/js/solver/core.js";
import { findDeal } from "../../static/js/solver/finding.js";
import { PAR, THOROUGH } from "../../static/js/solver/searches.js";
import { numberedGame } from "../../static/js/table/games.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const MODULE = new WebAssembly.Module(read("../../static/js/solver/core.wasm"));
const DIGESTS = JSON.parse(read("../solver/released.json"));
const RECORDS = `${read("../data/positions.jsonl")}`.trim().split("\n").map(JSON.parse);
const FAR_BACK = RECORDS.find(({ back, stuck }) => back > 2 && !stuck);

const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
const dealt = (number, cells) => `position ${pack(deal(number, cells))}`;
const always = () => true;
const after = (game, action) => ({ ...game, state: apply(game.state, { auto: true, ...action }).state });
const played = ({ deal, moves }) =>
  moves.split(" ").reduce((game, move) => after(game, { kind: "move", move }), numberedGame(deal));

/** As tests/solver/released.py writes it. */
const digest = (answers) =>
  createHash("sha256").update(JSON.stringify(answers).replaceAll(",", ", ")).digest("hex").slice(0, 16);

const positions = RECORDS.map((record) => `position ${played(record).state.position}`);
const SEARCHES = {
  games: positions.map((position) => `solve ${THOROUGH} ${position}`),
  hints: positions.map((position) => `short 100 ${THOROUGH} ${position}`),
  deals: upTo(2000).map((number) => `solve ${THOROUGH} ${dealt(number)}`),
  pars: upTo(3).flatMap((number) => upTo(5).map((n) => `short ${PAR} ${THOROUGH} ${dealt(number, n - 1)}`)),
};

for (const [name, requests] of Object.entries(SEARCHES)) {
  test(`the searches of the released ${name} are the server's`, () => {
    const replies = requests.map(startCore(MODULE).ask);
    assert.equal(digest(replies.map(({ verdict, line, states }) => [verdict, line, states])), DIGESTS[name]);
  });
}

test("deals are rated as the server rates them", () => {
  const { ask } = startCore(MODULE);
  const ratings = upTo(12).map((number) => {
    const { difficulty, cells, line } = ask(`rate ${dealt(number)}`);
    return [ask(`estimate ${dealt(number)}`).difficulty, difficulty, cells, line.split(" ").length];
  });
  assert.equal(digest(ratings), DIGESTS.ratings);
});

test("the released puzzles are the server's", () => {
  const { ask } = startCore(MODULE);
  const made = upTo(5).flatMap((length) => upTo(150).map((seed) => ask(`puzzle ${length + 1} ${seed - 1}`)));
  assert.equal(digest(made.map((puzzle) => [puzzle.deal, puzzle.position, puzzle.line])), DIGESTS.puzzles);
});

test("a deal is found of the kind that was chosen", async () => {
  const { ask } = startCore(MODULE);
  const number = await findDeal({ cells: 3, difficulty: 2 });
  assert.equal(ask(`rate ${dealt(number)}`).difficulty, 2);
  assert.equal(ask(`solve ${THOROUGH} ${dealt(number, 3)}`).verdict, "winnable");
});

test("the browser gives the server's help", async () => {
  const answers = [];
  for (const game of RECORDS.slice(0, 200).map(played)) {
    const { hint, reason } = await advise(game, "hint", always);
    const { back = 0, way } = await advise(game, "way", always);
    assert.equal(hint, back ? undefined : way[0]);
    answers.push([back, reason ? `${reason.aim} ${reason.card ?? reason.column}` : "", way.join(" ")]);
  }
  assert.equal(digest(answers), DIGESTS.help);
});

test("no search begins once an answer is not wanted, and those that were made are not made again", async () => {
  const [game, stopped] = [played(FAR_BACK), played(FAR_BACK)];
  Worker.asked = [];
  await advise(game, "look", always);
  const needed = Worker.asked.splice(0).length;
  assert.equal((await advise(stopped, "look", () => Worker.asked.length < 2)).back, undefined);
  assert.equal(Worker.asked.length, 2);
  assert.equal((await advise(stopped, "look", always)).back, FAR_BACK.back);
  assert.equal(Worker.asked.length, needed);
});

test("verdicts are forgotten with the moves that led to them", async () => {
  const lost = played(FAR_BACK);
  const { back, way } = await advise(lost, "way", always);
  const saved = after(after(lost, { kind: "go-back", steps: back }), { kind: "move", move: way[0] });
  assert.equal((await advise(saved, "look", always)).verdict, "winnable");
  assert.deepEqual(await advise(lost, "look", always), { verdict: "lost", back });
});

test("memory grows with the search, and holds the largest that the game makes", () => {
  const { ask, bytes } = startCore(MODULE);
  ask(`solve ${THOROUGH} ${dealt(1)}`);
  assert.equal(bytes(), 2 ** 20);
  ask(`short ${PAR} ${THOROUGH} ${dealt(9, 2)}`);
  assert.ok(bytes() > 40e6 && bytes() <= 64e6);
});

test("a search that needs more than 64 MB throws, and the next one works", () => {
  const { ask, bytes } = startCore(MODULE);
  assert.throws(() => ask(`solve 5000000 ${dealt(9, 2)}`), new RangeError("There is no memory for this search"));
  assert.ok(bytes() <= 64e6);
  assert.equal(ask(`solve 3000 ${dealt(1)}`).verdict, "winnable");
});

test("bad input throws with its cause", () => {
  const { ask } = startCore(MODULE);
  assert.throws(() => ask(`solve 1 ${dealt(1).slice(0, -1)}`), /all 52 cards/);
  assert.throws(() => ask(`solve 1 ${dealt(1).repeat(9999)}`), /each card once/);
  assert.throws(() => ask(`solve 0 ${dealt(1)}`), /a budget is 1 to/);
});
