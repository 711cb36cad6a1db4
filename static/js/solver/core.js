/**
 * core.wasm, which is built from freecell/solver/core/. It gives the server's answers and takes its
 * time, so it belongs in a worker.
 *
 * @import { Reply } from "./answers.d.ts"
 */

// In pages of 65,536 bytes. The most is just under 64 MB.
const FIRST_PAGES = 16;
const MOST_PAGES = 976;

/** @param {WebAssembly.Module} module */
export function startCore(module) {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES });
  const core = /** @type {Record<string, (size?: number) => number>} */ (
    new WebAssembly.Instance(module, { env: { memory } }).exports
  );
  core.start();

  /** @param {string} request See freecell/solver/core/request.h. */
  function ask(request) {
    const text = new TextEncoder().encode(`${request}\0`);
    const address = core.reserve(text.length);
    if (!address) return readReply("no-memory");
    new Uint8Array(memory.buffer).set(text, address);
    const length = core.ask(); // this may grow the memory, which replaces its buffer
    return readReply(new TextDecoder().decode(new Uint8Array(memory.buffer, address, length)));
  }

  return { ask, bytes: () => memory.buffer.byteLength };
}

/** @param {string} reply @returns {Reply} */
function readReply(reply) {
  if (reply.startsWith("{")) return JSON.parse(reply);
  if (reply === "null") return { verdict: "winnable" }; // a line whose first move has no reason
  const [verdict, states, ...line] = reply.trim().split(" ");
  if (verdict === "winnable" || verdict === "lost" || verdict === "unknown") {
    return { verdict, line: line.join(" "), states: Number(states) };
  }
  if (verdict === "no-memory") throw new RangeError("There is no memory for this search");
  throw new Error(`The solver failed: ${reply.trim()}`);
}
