/** Gives Node the browser's `Worker`, so that the solver's own worker runs in a test as it does in a page. */

import { readFile } from "node:fs/promises";
import { isMainThread, parentPort, Worker as Thread, workerData } from "node:worker_threads";

if (isMainThread) {
  globalThis.addEventListener = () => {}; // for events of the page, which has none here
  globalThis.Worker = class {
    #thread;
    constructor(url) {
      this.#thread = new Thread(new URL(import.meta.url), { workerData: url.href });
      this.#thread.on("message", (data) => {
        this.#thread.unref(); // an idle worker does not keep the tests from ending
        this.onmessage({ data });
      });
    }
    postMessage(data) {
      Worker.asked.push(data.request);
      this.#thread.ref();
      this.#thread.postMessage(data);
    }
    terminate = () => this.#thread.terminate();
    /** Every request that has been sent. */
    static asked = [];
  };
  // A page's timers end with it, and so must not keep a test waiting.
  const startTimer = setTimeout;
  globalThis.setTimeout = (...given) => startTimer(...given).unref();
} else {
  globalThis.postMessage = (data) => parentPort.postMessage(data);
  globalThis.addEventListener = (type, listener) => parentPort.on(type, (data) => listener({ data }));
  globalThis.fetch = async (url) =>
    new Response(await readFile(url), { headers: { "Content-Type": "application/wasm" } });
  await import(workerData);
}
