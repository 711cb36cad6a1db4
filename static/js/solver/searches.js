/**
 * The page's end of the solver's worker. Everything here rejects if the browser can't run it.
 *
 * @import { Reply } from "./answers.d.ts"
 */

// As in freecell/solver/search.py, since other numbers would give other answers.
export const GLANCE = 3000;
export const THOROUGH = 240_000;
export const EXACT = 3_000_000;
export const QUICK = 100;
export const PAR = 1500;

const MOST_KEPT = 4e6; // bytes that an idle worker may hold
const IDLE = 2000;
const PATIENCE = 10_000; // for a worker to start, and between attempts to start one

/** @type {Promise<Worker> | undefined} */
let current;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let renewal = 0;

/** @param {Worker} worker @returns {Promise<{reply: Reply, bytes: number}>} */
const nextAnswer = (worker) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
  });

async function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const tooSlow = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("The solver did not start")));
  try {
    await Promise.race([nextAnswer(worker), tooSlow]);
    return worker;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/** Resolves once the worker can answer. */
export function ready() {
  if (!current) {
    current = start();
    current.catch(() => setTimeout(() => (current = undefined), PATIENCE));
  }
  return current;
}

/** Run a task that searches, once those before it have ended. @template T @param {() => Promise<T>} task */
export function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * Only for a task in its turn.
 * @param {string} request For the core. @param {{position: string, done?: string}} state What it is about.
 */
export async function search(request, { position, done }) {
  const worker = await ready();
  worker.postMessage({ request, position, done });
  const { reply, bytes } = await nextAnswer(worker);
  clearTimeout(renewal);
  if (bytes > MOST_KEPT) renewal = setTimeout(() => renew().catch(() => {}), IDLE);
  return reply;
}

/**
 * WebAssembly's memory never shrinks, so it is given back by ending the worker. The next one starts
 * first, since with no connection its files may be out of reach.
 */
async function renew() {
  const fresh = await start();
  await inTurn(async () => {
    (await ready()).terminate();
    current = Promise.resolve(fresh);
  });
}
