/**
 * Brings a page up to date when Back or Forward shows it again from memory, with its old figures
 * and settings. Safari does that even to a page that is marked `no-store`.
 */

/** Take the player's settings from a fresh copy of the page, and leave the rest alone. */
async function restyle() {
  const response = await fetch(location.pathname);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  Object.assign(document.documentElement.dataset, fresh.documentElement.dataset);
}

// Back or Reload would offer to send the form again, or show the browser's error. Now they ask for the address.
if (document.querySelector("[data-posted]")) history.replaceState(history.state, "", location.href);

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const mayHoldTypedText = document.querySelector("textarea:not([readonly])");
  const isResultOfPost = document.querySelector("[data-posted]");
  if (mayHoldTypedText) restyle().catch(() => {});
  // A reload would send the form again.
  else if (isResultOfPost) location.replace(location.pathname + location.search);
  else location.reload();
});

// On Back, htmx reloads the page, which keeps its place. The fragment that is showing may be too short to have it.
document.addEventListener("htmx:beforeHistoryUpdate", () => history.replaceState({ ...history.state, scrollY }, ""));
addEventListener("popstate", ({ state }) => {
  if (!state?.scrollY) return;
  document.body.style.minHeight = `${state.scrollY + innerHeight}px`;
  scrollTo(0, state.scrollY);
});
