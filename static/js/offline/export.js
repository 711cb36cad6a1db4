/**
 * Export. The script fetches the file, since a download can't tell the page that it failed, and
 * would save a sign-in page or half a file as if it were the export. In a Home Screen app on iOS, a
 * download covers the app and leaves no way back, so there it uses the share sheet.
 *
 * @import { Failure } from "../failures.js"
 */

import "../baseline.js";
import { byId } from "../dom.js";
import { explain, reasonIn } from "../failures.js";
import { isInstalled, isIos } from "./platform.js";

const ENDING = "\n]\n}\n"; // see game/player_data/exporting.py
const LONGEST_SILENCE = 30_000;

const [link, status] = [byId("export"), byId("export-status")];

/** @type {File | undefined} Fetched, and waiting for a second tap. */
let waiting;

/** @param {"busy" | "ready" | "failed"} [message] @param {(string | Node)[]} [cause] */
function report(message, cause = []) {
  status.replaceChildren(...(message ? [`${status.dataset[message]} `, ...cause] : []));
  status.classList.toggle("error", message === "failed");
}

/** @returns {Promise<{xhr: XMLHttpRequest, isTimeout: boolean}>} Once it has ended, well or not. */
function request() {
  const xhr = new XMLHttpRequest();
  let timer = 0;
  const listenOn = () => {
    clearTimeout(timer);
    timer = setTimeout(() => xhr.abort(), LONGEST_SILENCE);
  };
  return new Promise((resolve) => {
    xhr.onloadstart = xhr.onprogress = listenOn;
    xhr.onload = xhr.onerror = xhr.onabort = ({ type }) => resolve({ xhr, isTimeout: type === "abort" });
    xhr.onloadend = () => clearTimeout(timer);
    xhr.open("GET", link.getAttribute("href") ?? "");
    xhr.setRequestHeader("HX-Request", "true"); // so that a refusal comes as a sentence
    xhr.send();
  });
}

/** @returns {Promise<File | Failure>} */
async function fetchFile() {
  const { xhr, isTimeout } = await request();
  const name = xhr.getResponseHeader("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
  if (xhr.status !== 200 || !name) return { status: xhr.status, reason: reasonIn(xhr), isTimeout };
  // The file is sent with no length, so a proxy may pass a part of it off as the whole.
  if (!xhr.responseText.endsWith(ENDING)) return { status: 0 };
  return new File([xhr.responseText], name, { type: "application/json" });
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000); // Safari first asks the player
}

/** @param {File} file @param {boolean} isSecondTap */
async function share(file, isSecondTap) {
  await navigator.share({ files: [file] }).catch((error) => {
    // Safari refuses when the tap was too long ago.
    if (error.name === "NotAllowedError" && !isSecondTap) {
      waiting = file;
      report("ready");
    }
    // Unless the player closed the sheet, or an earlier tap has already opened it.
    else if (error.name !== "AbortError" && error.name !== "InvalidStateError") report("failed");
  });
}

link.addEventListener("click", async (event) => {
  event.preventDefault();
  if (link.hasAttribute("aria-disabled")) return;
  const kept = waiting;
  waiting = undefined;
  link.setAttribute("aria-disabled", "true");
  report("busy");
  const result = kept ?? (await fetchFile());
  if (result instanceof File) report();
  else report("failed", await explain(result));
  link.removeAttribute("aria-disabled");
  if (!(result instanceof File)) return;
  if (isInstalled && isIos && "share" in navigator) share(result, Boolean(kept));
  else download(result);
});

// Back can bring this page up again after more games, which the waiting file would lack.
addEventListener("pagehide", () => {
  waiting = undefined;
  report();
});
