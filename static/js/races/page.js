/** A race's page. htmx keeps it current; this counts down, and tells a screen reader what has changed. */

import "../groups/refreshing.js";
import { byId, every } from "../dom.js";
import { answeredAt } from "./timing.js";

const newsOnPage = () =>
  every("[data-news]")
    .map((part) => part.textContent)
    .join(". ");

let timer = 0;
let told = newsOnPage();

/** The server says how long is left, so the device's clock plays no part. @param {number} heardAt */
function countDown(heardAt) {
  clearTimeout(timer);
  const [shown, left] = [byId("countdown"), Number(byId("countdown")?.dataset.left) - (performance.now() - heardAt)];
  if (!shown) return;
  if (left <= 0) return location.replace(location.pathname);
  shown.textContent = `${Math.ceil(left / 1000)}`;
  timer = setTimeout(countDown, left % 1000 || 1000, heardAt);
}

function tellNews() {
  const news = newsOnPage();
  if (news !== told || byId("countdown")) byId("race-news").textContent = news;
  told = news;
}

document.addEventListener("htmx:afterSwap", () => {
  countDown(performance.now());
  tellNews();
});
// Back from the table would otherwise lead here, and so to the table again.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const table = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!table) return;
  event.preventDefault();
  location.replace(table);
});
countDown(answeredAt());
if (byId("countdown")) setTimeout(tellNews, 500);
