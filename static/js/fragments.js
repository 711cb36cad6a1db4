/**
 * Guards htmx's swaps on the pages around the table, and in its choice of a deal.
 * Only the server's own fragments are swapped in, a refusal included.
 * If none comes, a boosted link or search loads its whole page, so that the player
 * gets the error page, or the copy that is kept for playing offline. A form that posts says what went
 * wrong, and is never sent again: the server may have acted on it.
 */

import { every, isOffline } from "./dom.js";
import { explain, reasonIn } from "./failures.js";

const POST_PATIENCE = 45_000;
const SLOWEST_UPLOAD = 20; // bytes a millisecond, which also leaves the server time to work on them

/** @param {XMLHttpRequest} xhr */
const isFragment = (xhr) =>
  Boolean(xhr.getResponseHeader("FreeCell-Time") && xhr.getResponseHeader("Content-Type")?.startsWith("text/html"));

/** @param {HtmxRequest} request */
const isPost = ({ elt }) => elt instanceof HTMLFormElement && elt.method === "post";

/** A form is not submitted, since our policy would silently stop it at a redirect to a sign-in page.
 * @param {HtmxRequest} request */
function loadWholePage({ elt, formData }) {
  if (elt instanceof HTMLAnchorElement) location.assign(elt.href);
  if (!(elt instanceof HTMLFormElement)) return;
  const fields = [...formData].map(([name, value]) => [name, `${value}`]);
  location.assign(Object.assign(new URL(elt.action), { search: `${new URLSearchParams(fields)}` }));
}

/** @param {HTMLElement} form @param {XMLHttpRequest} xhr @param {boolean} isTimeout */
async function tellFailure(form, xhr, isTimeout) {
  const note = Object.assign(document.createElement("p"), { className: "note error failure" });
  note.setAttribute("role", "alert");
  note.append(...(await explain({ status: xhr.status, reason: reasonIn(xhr), isTimeout }, form.dataset.unanswered)));
  form.append(note);
  note.scrollIntoView({ block: "nearest" });
}

/** @param {CustomEvent<HtmxExchange>} event */
function onFailure({ type, detail: { boosted, requestConfig, xhr } }) {
  if (!boosted) return;
  if (isPost(requestConfig)) tellFailure(requestConfig.elt, xhr, type === "htmx:timeout");
  else loadWholePage(requestConfig);
}

/** @param {GlobalEventHandlers} root The part of the page whose requests are guarded. */
export function guardFragments(root) {
  root.addEventListener("htmx:configRequest", ({ detail: request }) => {
    if (!request.boosted || !isPost(request)) return;
    const bytes = [...request.formData.values()].reduce((sum, each) => sum + (each instanceof File ? each.size : 0), 0);
    request.timeout = POST_PATIENCE + bytes / SLOWEST_UPLOAD;
    for (const old of every(".failure", request.elt)) old.remove();
  });
  // A server that is known to be away may not even refuse, so do not wait for it.
  root.addEventListener("htmx:beforeRequest", (event) => {
    const { boosted, requestConfig } = event.detail;
    if (!boosted || !isOffline() || isPost(requestConfig)) return;
    event.preventDefault();
    loadWholePage(requestConfig);
  });
  root.addEventListener("htmx:sendError", onFailure);
  root.addEventListener("htmx:timeout", onFailure);
  root.addEventListener("htmx:beforeSwap", (event) => {
    event.detail.shouldSwap = isFragment(event.detail.xhr);
    if (event.detail.shouldSwap) event.detail.isError = false;
    else onFailure(event);
  });

  root.addEventListener("htmx:afterSwap", ({ detail, target }) => {
    if (!detail.boosted || !(target instanceof HTMLElement)) return;
    // What the page said of the last form, such as "Saved.", is not true of this one.
    if (target instanceof HTMLFormElement) for (const old of every("[data-flash]")) old.remove();
    const [refused] = every("[aria-invalid=true]", target);
    refused?.focus();
    refused?.scrollIntoView({ block: "nearest" });
    // The link that had the focus may have gone with the old fragment.
    if (document.activeElement === document.body)
      Object.assign(target, { tabIndex: -1 }).focus({ preventScroll: true });
  });
}
