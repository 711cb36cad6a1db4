// The settings page. htmx posts each change; this shows it at once, keeps it for later if the server
// is away, and takes it back if it is refused.

import { reasonIn } from "./failures.js";
import { isSignedOut, noteAnswer } from "./offline/connection.js";
import * as choices from "./offline/settings.js";
import { on, tellEveryTab } from "./sync/news.js";
import { csrfToken } from "./sync/post.js";

const root = document.documentElement;
const form = /** @type {HTMLFormElement} */ (document.getElementById("settings"));
const news = /** @type {HTMLElement} */ (document.getElementById("saving"));

choices.show();
/** Each setting as the server has it, or will have. */
const saved = { ...root.dataset };
let fading = 0;

/** A setting's radio buttons, or its hidden field for "off" and then its switch. @param {string} name */
const inputs = (name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);

/** What the form would send last, which is what the server reads. @param {string} name */
const chosen = (name) => `${new FormData(form).getAll(name).at(-1)}`;

/** @param {string} name @param {string | undefined} value */
function display(name, value) {
  for (const input of inputs(name)) input.checked = input.value === value;
}

// The page may be older than a choice that was made offline.
for (const [name, value] of Object.entries(saved)) display(name, value);

/** @param {string} text @param {boolean} failed */
function tell(text, failed, stays = failed ? 12_000 : 2_000) {
  clearTimeout(fading);
  news.textContent = text;
  news.classList.toggle("error", failed);
  fading = setTimeout(() => news.replaceChildren(), stays);
}

on("setting", ({ name, value, isFromOtherTab }) => {
  root.dataset[name] = value;
  display(name, value);
  if (isFromOtherTab) saved[name] = value;
});

form.addEventListener("change", ({ target }) => {
  const { name } = /** @type {HTMLInputElement} */ (target);
  const value = chosen(name);
  tellEveryTab("setting", { name, value });
  choices.choose(name, value);
  if (name === "sound" && value === "on") {
    import("./sound.js").then(({ play }) => play("home"), () => {});
  }
});

form.addEventListener("htmx:configRequest", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  const [[name]] = detail.formData;
  detail.formData.set(name, chosen(name));
  detail.headers["X-CSRFToken"] = csrfToken();
  detail.timeout = 10_000;
});

form.addEventListener("htmx:afterRequest", async (event) => {
  const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  const [[name, value]] = requestConfig.formData;
  if (xhr.status === 204) {
    saved[name] = value;
    tell(news.dataset.saved ?? "", false);
    choices.acknowledge(name, value);
    return;
  }
  const reason = reasonIn(xhr);
  if ((!reason || xhr.status >= 500) && choices.areStored()) {
    saved[name] = value;
    tell(news.dataset.waiting ?? "", false, 6_000);
    await noteAnswer(xhr.status, Boolean(reason)); // so that the server's return is noticed
    if (isSignedOut()) tell(document.getElementById("failures")?.dataset.signedOut ?? "", true);
    return;
  }
  choices.forget(name, value);
  if (chosen(name) === value) { // unless a newer choice is on its way
    tellEveryTab("setting", { name, value: saved[name] ?? "" });
  }
  tell(reason || (news.dataset.failed ?? ""), true);
});

const upload = /** @type {HTMLFormElement} */ (document.getElementById("import"));
const file = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const progress = /** @type {HTMLElement} */ (upload.querySelector("[role=status]"));
const button = /** @type {HTMLButtonElement} */ (upload.querySelector("button"));

// The server refuses a large upload unread, which some browsers show only as a broken connection.
file.addEventListener("change", () => {
  const isTooLarge = (file.files?.[0]?.size ?? 0) > Number(upload.dataset.maxBytes);
  progress.textContent = isTooLarge ? (upload.dataset.tooLarge ?? "") : "";
  file.setCustomValidity(progress.textContent);
});

upload.addEventListener("submit", () => {
  progress.textContent = upload.dataset.busy ?? "";
  button.disabled = true;
});

upload.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) return;
  if (progress.textContent === upload.dataset.busy) progress.replaceChildren();
  button.disabled = false;
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) {
    progress.replaceChildren();
    button.disabled = false;
  }
});
