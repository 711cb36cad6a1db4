/**
 * Export, which says so when it fails. In a Home Screen app on iOS, a download covers the app and
 * leaves no way back, so there it uses the share sheet.
 */

import "../baseline.js";
import { byId } from "../dom.js";
import { onlyIfReachable } from "./connection.js";
import { isInstalled, isIos } from "./platform.js";

const [link, status] = [byId("export"), byId("export-status")];

/** @type {File | undefined} Fetched, and waiting for a second tap. */
let waiting;

/** @param {"ready" | "failed"} [message] @param {File} [file] To keep for the next tap. */
function report(message, file) {
  waiting = file;
  status.textContent = (message && status.dataset[message]) ?? "";
  status.classList.toggle("error", message === "failed");
}

async function fetchFile() {
  link.setAttribute("aria-disabled", "true");
  try {
    const response = await fetch(link.getAttribute("href") ?? "");
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
    if (!response.ok || !name) throw new Error(`The server sent no file, with status ${response.status}.`);
    return new File([await response.blob()], name, { type: "application/json" });
  } finally {
    link.removeAttribute("aria-disabled");
  }
}

/** @param {File} [kept] From the tap before. */
async function share(kept) {
  const file = kept ?? (await fetchFile());
  await navigator.share({ files: [file] }).catch((error) => {
    // Safari refuses when the tap was too long ago.
    if (error.name === "NotAllowedError" && !kept) report("ready", file);
    // The player closed the sheet, or an earlier tap has already opened it.
    else if (error.name !== "AbortError" && error.name !== "InvalidStateError") throw error;
  });
}

link.addEventListener("click", (event) => {
  const kept = waiting;
  report();
  if (!(isInstalled && isIos && "share" in navigator)) return onlyIfReachable(event, link, () => report("failed"));
  event.preventDefault();
  if (!link.hasAttribute("aria-disabled")) share(kept).catch(() => report("failed"));
});

// Back can bring this page up again after more games, which the waiting file would lack.
addEventListener("pagehide", () => report());
