/**
 * Fetches htmx and its morphing once the page has loaded. They are a third of a first visit, and the
 * cards can be played without them, since moves wait in the outbox.
 */

import { board, byId, pageLoaded } from "./dom.js";

// The script's own attributes, which the server's board knows nothing of.
const OURS = /^(style|aria-pressed|data-(drag|target|lit|whole|awaiting|plain|pointed|pending))$/;

/** @type {Promise<boolean> | undefined} */
let loading;

/** @param {string} path */
const run = (path) =>
  new Promise((onload, onerror) => {
    const src = new URL(`../../vendor/${path}.min.js`, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

async function load() {
  await pageLoaded;
  if (!("htmx" in window)) await run("htmx/htmx");
  await run("idiomorph/idiomorph-ext");
  // A board is swapped in only over the same position, so a won game's cards are home, if still in the air.
  const isAllHome = (/** @type {Node} */ node) => node === byId("foundations") && board.dataset.state === "won";
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (ours, theirs) => !isAllHome(ours) && !ours.isEqualNode(theirs);
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => !OURS.test(name);
  return true;
}

/** Whether they are here. If the connection failed, the next call tries again. */
export function hasLibraries() {
  loading ??= load().catch(() => {
    loading = undefined;
    return false;
  });
  return loading;
}

/** Have htmx fetch a notice, as its markup says. @param {string} name @param {{id: string | number, values?: object}} request */
export async function fetchNotice(name, request, isWanted = () => true) {
  if (!(await hasLibraries())) return;
  /** @param {GlobalEventHandlersEventMap["htmx:beforeSwap"]} event */
  const guard = ({ detail }) => (detail.shouldSwap &&= isWanted() && !!detail.xhr.getResponseHeader("FreeCell-Time"));
  byId(name).addEventListener("htmx:beforeSwap", guard, { once: true });
  htmx.trigger(byId(name), "ask", request);
}
