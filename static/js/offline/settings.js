/**
 * The settings that were changed on this device. Each waits here until the server has it, and stays
 * after that for the pages that were kept before then: kept-settings.js puts it on them.
 *
 * @typedef {Record<string, {value: string, saved?: number}>} Choices `saved` is when the server took it.
 */

import { csrfToken } from "../sync/post.js";
import * as storage from "../sync/storage.js";

const KEY = "freecell.settings";

/** @returns {Choices} */
const load = () => storage.read(KEY) ?? {};
const waiting = () => Object.entries(load()).filter(([, choice]) => choice?.value && !choice.saved);

/** @param {string} name @param {string} value */
export const choose = (name, value) => storage.write(KEY, { ...load(), [name]: { value } });

/** Whether the choices will outlast the page. */
export const areStored = () => !storage.isUnstored(KEY);

/** If there is a newer choice, it waits to be sent again. @param {string} name @param {string} value */
export function acknowledge(name, value) {
  const latest = load()[name]?.value ?? value;
  storage.write(KEY, { ...load(), [name]: { value: latest, saved: latest === value ? Date.now() : 0 } });
  document.dispatchEvent(new CustomEvent("freecell:preferences", { detail: { [name]: value } }));
}

/** @param {string} name @param {string} value */
export function forget(name, value) {
  const { [name]: choice, ...others } = load();
  if (choice?.value === value) storage.write(KEY, others);
}

/** Put the choices that the server lacks on this page, which it may have made. */
export function show() {
  for (const [name, { value }] of waiting()) document.documentElement.dataset[name] = value;
}

/** One at a time, so that a refusal costs only its own setting. */
export async function send() {
  for (const [name, { value }] of waiting()) {
    const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() ?? "" };
    const body = new URLSearchParams({ [name]: value });
    const signal = AbortSignal.timeout(10_000);
    const response = await fetch("/settings/", { method: "POST", body, headers, signal }).catch(() => undefined);
    if (response?.status === 204) acknowledge(name, value);
    else if (response?.status === 400 && response.headers.has("FreeCell-Time")) forget(name, value);
    else return;
  }
}
