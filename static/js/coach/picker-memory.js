/** Keeps the picker's cards over Back and a reload, in the page's own history entry. */

const FIELDS = ["picked", "source", "cells"];

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.solve"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));

function remember() {
  const picker = Object.fromEntries(FIELDS.map((name) => [name, field(name).value]));
  try {
    history.replaceState({ ...history.state, picker }, "");
  } catch {
    // Safari limits how often a page may do this. The next change saves everything again.
  }
}

/** Call it before the picker starts, since that draws whatever its field then holds. */
export function keepOverReloads() {
  for (const [name, value] of Object.entries(history.state?.picker ?? {})) field(name).value = value;
  for (const type of ["click", "change"]) form.addEventListener(type, remember);
}
