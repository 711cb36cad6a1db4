/**
 * The suggestions in the admin's form for a day. htmx fetches them. This says how that went, and
 * keeps the deal's field and the ticks in step, so that the number on show is the one that is saved.
 */

import { byId } from "../dom.js";

const FAILED = "No suggestions came. Try again, or log in again in another tab. What you typed is still here.";

const deal = /** @type {HTMLInputElement} */ (byId("id_deal"));
const [suggestions, progress] = [byId("suggestions"), byId("suggesting-status")];

/** What the field held before a suggestion was ticked, for "None of these". */
let unticked = deal.value;

suggestions.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) deal.value = target.value || unticked;
});

deal.addEventListener("input", () => {
  unticked = deal.value;
  const none = suggestions.querySelector('input[value=""]');
  if (none instanceof HTMLInputElement) none.checked = true;
});

document.addEventListener("htmx:beforeRequest", () => progress.replaceChildren("Finding deals…"));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Once a login has expired, the answer is the login page.
  const isFragment = detail.xhr.status === 200 && new URL(detail.xhr.responseURL).pathname.endsWith("/suggestions/");
  detail.shouldSwap = isFragment;
  progress.textContent = isFragment ? "" : FAILED;
  if (isFragment) unticked = deal.value;
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => progress.replaceChildren(FAILED));
}
