/** Shares a group's invitation: by the system's sheet, else the clipboard. */

import "../copy-buttons.js";
import { copy } from "../clipboard.js";
import { byId } from "../dom.js";
import { offer } from "../results/send.js";

// A refresh replaces the button, so the document listens.
document.addEventListener("click", async ({ target }) => {
  const [button, news] = [byId("invite-share"), byId("invite-news")];
  const field = /** @type {HTMLInputElement} */ (byId("invite-link"));
  if (!button?.contains(/** @type {Node} */ (target)) || (await offer(button.dataset.text, field.value))) return;
  news.textContent = "";
  if (await copy(field)) news.textContent = news.dataset.copied ?? "";
});
