/** Holds back a form or a download until the server has answered, since neither can tell the page that it failed. */

const root = document.documentElement;

/** @type {WeakMap<Element, "asking" | "cleared">} */
const controls = new WeakMap();

/** It also marks the page as offline if it is. */
async function isReachable() {
  const asking = fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(10_000) });
  const isUp = await asking.then(({ ok }) => ok).catch(() => false);
  if (!isUp) root.toggleAttribute("data-offline", true);
  return isUp;
}

/**
 * Stop what a control has begun, and press it again if the server is there.
 * @param {Event} event @param {HTMLElement} control @param {() => void} sayOffline
 */
export async function onlyIfReachable(event, control, sayOffline) {
  if (controls.get(control) === "cleared") return;
  event.preventDefault();
  event.stopPropagation();
  if (controls.has(control)) return;
  controls.set(control, "asking");
  if (!("offline" in root.dataset) && (await isReachable())) {
    controls.set(control, "cleared");
    control.click();
  } else {
    sayOffline();
  }
  controls.delete(control);
}
