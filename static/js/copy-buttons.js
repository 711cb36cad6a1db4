/** Answers the buttons of templates/_copy.html. htmx may replace one, so the document listens. */

import { copy } from "./clipboard.js";
import { byId } from "./dom.js";

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-copies]");
  if (!button) return;
  const field = /** @type {HTMLTextAreaElement} */ (byId(button.getAttribute("data-copies") ?? ""));
  const news = /** @type {HTMLElement} */ (button.nextElementSibling);
  news.textContent = "";
  if (await copy(field)) news.textContent = news.dataset.copied ?? "";
});

// A dialog that opens again may hold another text, which has not been copied.
document.addEventListener(
  "close",
  ({ target }) => /** @type {Element} */ (target).querySelector("[data-copied]")?.replaceChildren(),
  true,
);
