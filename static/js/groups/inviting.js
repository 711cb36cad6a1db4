/** Shares a group's invitation: by the system's sheet, else the clipboard. */

import { copy } from "../clipboard.js";

/** @param {HTMLElement} button */
async function share(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("invite-link"));
  const news = /** @type {HTMLElement} */ (document.getElementById("invite-news"));
  try {
    if (navigator.share) return await navigator.share({ text: button.dataset.text, url: field.value });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
  }
  news.textContent = "";
  if (await copy(field)) news.textContent = news.dataset.copied ?? "";
}

// A refresh replaces the button, so the document listens.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("#invite-share");
  if (button instanceof HTMLElement) share(button);
});
