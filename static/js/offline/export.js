/**
 * Export, which says so when it fails. In a Home Screen app on iOS, a download covers the app and
 * leaves no way back, so there it uses the share sheet.
 */

import "../baseline.js";
import { onlyIfReachable } from "./connection.js";
import { isInstalled, isIos } from "./platform.js";

/** @param {HTMLElement} status @param {"ready" | "failed"} [message] */
function report(status, message) {
  status.textContent = (message && status.dataset[message]) ?? "";
  status.classList.toggle("error", message === "failed");
}

/** @param {string} url */
async function fetchFile(url) {
  const response = await fetch(url);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
  if (!response.ok || !name) throw new Error(`The server sent no file, with status ${response.status}.`);
  return new File([await response.blob()], name, { type: "application/json" });
}

/** @param {HTMLAnchorElement} link */
function fetchWhileDisabled(link) {
  link.setAttribute("aria-disabled", "true");
  return fetchFile(link.href).finally(() => link.removeAttribute("aria-disabled"));
}

/**
 * @param {File} file
 * @returns {Promise<boolean>} False if the browser refused, as Safari does when the tap was too long ago.
 */
async function openShareSheet(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const name = error instanceof DOMException ? error.name : "";
    if (name === "NotAllowedError") return false;
    // The player closed the sheet, or an earlier tap has already opened it.
    if (name !== "AbortError" && name !== "InvalidStateError") throw error;
  }
  return true;
}

/**
 * @param {HTMLAnchorElement} link
 * @param {HTMLElement} status
 */
function shareOnTap(link, status) {
  /** @type {File | undefined} Fetched, and waiting for a second tap. */
  let waiting;

  function reset() {
    waiting = undefined;
    report(status);
  }

  async function share() {
    const kept = waiting;
    reset();
    const file = kept ?? (await fetchWhileDisabled(link));
    if (await openShareSheet(file)) return;
    if (!kept) waiting = file;
    report(status, kept ? "failed" : "ready");
  }

  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (!link.hasAttribute("aria-disabled")) share().catch(() => report(status, "failed"));
  });
  // Back can bring this page up again after more games, which the waiting file would lack.
  addEventListener("pagehide", reset);
}

/** @param {HTMLAnchorElement} link @param {HTMLElement} status */
function downloadOnTap(link, status) {
  link.addEventListener("click", (event) => {
    report(status);
    onlyIfReachable(event, link, () => report(status, "failed"));
  });
}

const link = document.querySelector("a#export");
const status = document.getElementById("export-status");
if (link instanceof HTMLAnchorElement && status) {
  (isInstalled && isIos && "share" in navigator ? shareOnTap : downloadOnTap)(link, status);
}
