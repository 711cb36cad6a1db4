/**
 * The searches of core.wasm, which is built from freecell/solver/core/. They give the server's
 * answers and take their time, so they belong in a worker.
 *
 * @typedef {object} Found
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {string} line The winning moves in our notation, parted by spaces.
 * @property {number} states How many positions the search reached.
 */

// In pages of 65,536 bytes. The most is just under 64 MB.
const FIRST_PAGES = 16;
const MOST_PAGES = 976;
const LONGEST_REQUEST = 1024;

/** @param {WebAssembly.Module} module */
export function startCore(module) {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: MOST_PAGES });
  const { start, ask } = /** @type {Record<string, () => number>} */ (
    new WebAssembly.Instance(module, { env: { memory } }).exports
  );
  const address = start();

  /** @param {string} request See freecell/solver/core/request.h. */
  function search(request) {
    // A request that is cut short here holds no position, and the core says so.
    const text = new TextEncoder().encode(`${request.slice(0, LONGEST_REQUEST)}\0`);
    new Uint8Array(memory.buffer).set(text, address);
    const length = ask(); // this may grow the memory, which replaces its buffer
    return readReply(new TextDecoder().decode(new Uint8Array(memory.buffer, address, length)));
  }

  /** The complete search. @param {string} packed @param {number} budget */
  const solve = (packed, budget) => search(`solve ${budget} position ${packed}`);

  /**
   * The shorter of the beam's line and the complete search's, which also gives the verdict.
   * @param {string} packed @param {number} effort @param {number} budget @returns {Found}
   */
  function solveShort(packed, effort, budget) {
    const first = solve(packed, budget);
    if (first.verdict === "lost") return first;
    const beam = search(`beam ${effort} position ${packed}`);
    const better = beam.verdict === "winnable" && (!first.line || moves(beam) <= moves(first));
    return { ...(better ? beam : first), states: first.states + beam.states };
  }

  return { solve, solveShort, bytes: () => memory.buffer.byteLength };
}

/** @param {Found} found */
const moves = ({ line }) => line.split(" ").length;

/** @param {string} reply @returns {Found} */
function readReply(reply) {
  const [verdict, states, ...line] = reply.trim().split(" ");
  if (verdict === "winnable" || verdict === "lost" || verdict === "unknown") {
    return { verdict, line: line.join(" "), states: Number(states) };
  }
  if (verdict === "no-memory") throw new RangeError("There is no memory for this search");
  throw new Error(`The solver failed: ${reply.trim()}`);
}
