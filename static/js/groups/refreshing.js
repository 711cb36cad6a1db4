/**
 * Keeps a group's figures current. htmx does the asking: this adds the moments that no timer knows
 * of, and holds the timer back while nobody is looking.
 */

import { on } from "../sync/news.js";

const LIVE = "[data-refreshes]";

function refresh() {
  for (const element of document.querySelectorAll(LIVE)) htmx.trigger(element, "refresh");
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.detail.requestConfig.elt.matches(LIVE)) event.preventDefault();
});
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);
// A game that was played offline has reached the server.
on("saved", refresh);
on("recovered", refresh);
on("midnight", refresh);
