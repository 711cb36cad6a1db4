/**
 * Runs the solver beside the page. It says when it is ready, and then answers each question in turn.
 * A line counts as a win only once the script's own rules have replayed it.
 *
 * @import { Answer, Step } from "./answers.d.ts"
 * @typedef {{position: string, budget: number, effort?: number}} Question With an effort, the line is a short one.
 */

import { apply, begin } from "../engine/history.js";
import { unpack } from "../engine/packing.js";
import { isWon } from "../engine/rules.js";
import { startCore } from "./core.js";

/** @param {string} position @param {string} line @returns {Step[]} */
function replay(position, line) {
  let state = begin(unpack(position));
  const steps = (line ? line.split(" ") : []).map((move) => {
    const [before, result] = [state, apply(state, { kind: "move", move, auto: true })];
    if ("refusal" in result) throw new Error(`The rules refuse ${move} in the line ${line}`);
    state = result.state;
    return { position: before.position, move };
  });
  if (!isWon(unpack(state.position))) throw new Error(`The line ${line} does not win`);
  return steps;
}

/** @param {ReturnType<typeof startCore>} core @param {Question} question @returns {Answer} */
function answer(core, { position, budget, effort }) {
  const { verdict, line } = effort ? core.solveShort(position, effort, budget) : core.solve(position, budget);
  const steps = verdict === "winnable" ? replay(position, line) : [];
  return { verdict, steps: effort ? steps : [], bytes: core.bytes() };
}

/** @param {unknown} error */
const fail = (error) => postMessage({ error: String(error) });

async function start() {
  const core = startCore(await WebAssembly.compileStreaming(fetch(new URL("core.wasm", import.meta.url))));
  addEventListener("message", ({ data }) => {
    try {
      postMessage(answer(core, data));
    } catch (error) {
      fail(error);
    }
  });
  postMessage({});
}

start().catch(fail);
