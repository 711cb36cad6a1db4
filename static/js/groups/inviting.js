/** Shares a group's invitation: by the system's sheet, else the clipboard. */

import { copy } from "../clipboard.js";
import { offer } from "../results/send.js";

/** @param {HTMLElement} button */
async function share(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("invite-link"));
  const news = /** @type {HTMLElement} */ (document.getElementById("invite-news"));
  if (await offer(button.dataset.text, field.value)) return;
  news.textContent = "";
  if (await copy(field)) news.textContent = news.dataset.copied ?? "";
}

// A refresh replaces the button, so the document listens.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("#invite-share");
  if (button instanceof HTMLElement) share(button);
});
