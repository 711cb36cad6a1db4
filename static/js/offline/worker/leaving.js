/**
 * A service worker belongs to an origin, not to a program. Once another program has the port, this
 * one removes itself and its copies. It leaves localStorage, which may hold moves that are unsaved.
 */

/** What a proxy answers while it can't reach the server, or won't ask it just now.
 * @param {number} status */
const isOutage = (status) => status >= 502 || status === 408 || status === 429;

/** @returns {Promise<"freecell" | "another" | "nobody">} Who serves this worker's own address. */
async function whoAnswers() {
  try {
    const response = await fetch(location.href, { cache: "no-store", redirect: "manual", signal: deadline(HANG_UP) });
    if (isOutage(response.status)) return "nobody";
    // Any release is known by its script, and this one's error pages by their policy.
    if (response.headers.get("Content-Security-Policy")?.includes(APP.policy)) return "freecell";
    const text = await response.text();
    return text.startsWith("const APP = ") && text.includes("/worker/") ? "freecell" : "another";
  } catch {
    return "nobody";
  }
}

/** Returns whether it has left. */
// biome-ignore lint/correctness/noUnusedVariables: routes.js calls it, as the scripts of a worker share their names
async function leaveIfReplaced() {
  if ((await whoAnswers()) !== "another") return false;
  const ours = (await caches.keys()).filter((name) => name.startsWith(FILES) || name.startsWith(PAGES));
  await Promise.all(ours.map((name) => caches.delete(name)));
  await worker.registration.unregister();
  return true;
}
