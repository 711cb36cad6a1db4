/**
 * Runs the solver beside the page. It says when it is ready, and then answers each request in turn.
 * A line counts as a win only once the script's own rules have replayed it.
 *
 * @typedef {{request: string, position: string, done?: string}} Question The steps `done` led to the position.
 */

import { apply, begin } from "../engine/history.js";
import { unpack } from "../engine/packing.js";
import { startCore } from "./core.js";

/** @param {Question} question @param {string} line @param {number} from How many moves ago it begins. */
function replay({ position, done = "" }, line, from) {
  const actions = line.split(" ").map((move) => ({ kind: "move", move, auto: true }));
  let state = { ...begin(unpack(position)), done };
  for (const action of [{ kind: "go-back", steps: from, auto: true }, ...actions]) {
    const result = apply(state, action);
    if ("refusal" in result) throw new Error(`The rules refuse the line ${line}`);
    state = result.state;
  }
  if (state.outcome !== "won") throw new Error(`The line ${line} does not win`);
}

/** @param {unknown} error */
const fail = (error) => postMessage({ error: String(error) });

async function start() {
  const core = startCore(await WebAssembly.compileStreaming(fetch(new URL("core.wasm", import.meta.url))));
  addEventListener("message", ({ data }) => {
    try {
      const reply = core.ask(data.request);
      if (reply.line) replay({ ...data, position: reply.position ?? data.position }, reply.line, reply.from ?? 0);
      postMessage({ reply, bytes: core.bytes() });
    } catch (error) {
      fail(error);
    }
  });
  postMessage({});
}

start().catch(fail);
