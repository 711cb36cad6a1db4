/**
 * Guards htmx's swaps on the pages around the table. Only the server's own fragments are swapped in,
 * a refusal included. If none comes, a boosted link or form does what it does with no script, so that
 * the player gets the error page, or the copy that is kept for playing offline.
 */

import { every, isOffline } from "./dom.js";

/** @param {XMLHttpRequest} xhr */
const isFragment = (xhr) =>
  Boolean(xhr.getResponseHeader("FreeCell-Time") && xhr.getResponseHeader("Content-Type")?.startsWith("text/html"));

/** @param {{detail: HtmxExchange}} event */
function loadWholePage({ detail: { boosted, requestConfig } }) {
  const source = boosted && requestConfig.elt;
  // Offline, page.js says why a post can't go.
  if (source instanceof HTMLAnchorElement) location.assign(source.href);
  if (!(source instanceof HTMLFormElement) || (isOffline() && source.method === "post")) return;
  // `submit` leaves out the button that was pressed.
  const { name = "", value = "" } = requestConfig.triggeringEvent?.submitter ?? {};
  source.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  source.submit();
}

// A server that is known to be away may not even refuse, so do not wait for it.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.detail.boosted || !isOffline()) return;
  event.preventDefault();
  loadWholePage(event);
});
document.addEventListener("htmx:sendError", loadWholePage);
document.addEventListener("htmx:timeout", loadWholePage);
document.addEventListener("htmx:beforeSwap", (event) => {
  event.detail.shouldSwap = isFragment(event.detail.xhr);
  if (event.detail.shouldSwap) event.detail.isError = false;
  else loadWholePage(event);
});

document.addEventListener("htmx:afterSwap", ({ detail, target }) => {
  if (!detail.boosted || !(target instanceof HTMLElement)) return;
  // What the page said of the last form, such as "Saved.", is not true of this one.
  if (target instanceof HTMLFormElement) for (const old of every("[data-flash]")) old.remove();
  const [refused] = every("[aria-invalid=true]", target);
  refused?.focus();
  refused?.scrollIntoView({ block: "nearest" });
  // The link that had the focus may have gone with the old fragment.
  if (document.activeElement === document.body) Object.assign(target, { tabIndex: -1 }).focus({ preventScroll: true });
});

// On Back, htmx reloads the page, which keeps its place. The fragment that is showing may be too short to have it.
document.addEventListener("htmx:beforeHistoryUpdate", () => history.replaceState({ ...history.state, scrollY }, ""));
addEventListener("popstate", ({ state }) => {
  if (!state?.scrollY) return;
  document.body.style.minHeight = `${state.scrollY + innerHeight}px`;
  scrollTo(0, state.scrollY);
});
