/**
 * Whether requests reach the server, and if not, whether a proxy in front wants the player to sign in.
 * The page shows it: `data-offline` on its root, and the notice `#signed-out`.
 *
 * @typedef {"up" | "down" | "signed-out"} Connection
 */

import { byId, isOffline } from "../dom.js";
import { hasUnstoredMoves } from "../sync/store.js";

const DEMANDS_SIGN_IN = [401, 403, 407, 511];

/** @type {WeakMap<Element, "asking" | "cleared">} */
const controls = new WeakMap();

export const isSignedOut = () => !byId("signed-out").hidden;

/** For an answer that is not the game's. One that looks like success is a sign-in page. @param {number} status */
const isSignIn = (status) => (status >= 200 && status < 400) || DEMANDS_SIGN_IN.includes(status);

/** @param {Connection} connection */
export function showConnection(connection) {
  document.documentElement.toggleAttribute("data-offline", connection === "down");
  byId("signed-out").hidden = connection !== "signed-out";
  // Moves that only this page has would not outlast a reload, but they are sent once another tab has signed in.
  byId("reload").setAttribute("target", hasUnstoredMoves() ? "_blank" : "_self");
}

/** @returns {Promise<Connection>} */
export async function testConnection() {
  try {
    const signal = AbortSignal.timeout(10_000);
    const response = await fetch("/reachable/", { cache: "no-store", redirect: "manual", signal });
    if (response.headers.has("FreeCell-Time")) return response.ok ? "up" : "down";
    return response.type === "opaqueredirect" || isSignIn(response.status) ? "signed-out" : "down";
  } catch {
    return "down";
  }
}

/**
 * Why a request got no answer from the game. A redirect to another site's sign-in page fails just
 * as a dead line does, so only a request that follows no redirect can tell them apart.
 * @param {number} status 0 if no answer came.
 * @returns {Promise<Connection>}
 */
export async function diagnose(status) {
  if (isSignIn(status)) return "signed-out";
  return status >= 500 ? "down" : testConnection();
}

/** @param {number} status 0 if no answer came. @param {boolean} isOurs Whether the game sent it. */
export async function noteAnswer(status, isOurs) {
  if (isOurs) return showConnection(status >= 500 ? "down" : "up");
  if (!status && !isSignedOut()) showConnection("down");
  const connection = await diagnose(status);
  // A slow test may be out of date by now, so it is believed only about signing in.
  if (status >= 500 || connection === "signed-out" || (connection === "down" && isSignedOut())) {
    showConnection(connection);
  }
}

/**
 * Stop what a form's button has begun, since it can't tell the page that it failed, and press it
 * again if the server is there.
 * @param {Event} event @param {HTMLElement} control @param {() => void} sayOffline
 */
export async function onlyIfReachable(event, control, sayOffline) {
  if (controls.get(control) === "cleared") return;
  event.preventDefault();
  event.stopPropagation();
  if (controls.has(control)) return;
  controls.set(control, "asking");
  const connection = isOffline() ? "down" : await testConnection();
  showConnection(connection);
  await Promise.resolve(); // the page's usual words for being offline come first, or they would replace ours
  if (connection === "up") {
    controls.set(control, "cleared");
    control.click();
  } else if (connection === "down") {
    sayOffline();
  } else {
    byId("signed-out").scrollIntoView({ block: "nearest" });
  }
  controls.delete(control);
}
