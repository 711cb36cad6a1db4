/** Finds the parts of the table's page. */

import { byId, every, one } from "../dom.js";
import { codeOf, SUITS } from "../engine/packing.js";

export * from "../dom.js";

export const main = one(".table");
export const board = byId("board");
export const siteName = byId("site-name").getAttribute("content") ?? "";
export const settings = document.documentElement.dataset;

/** @param {number} card */
export const cardButton = (card) => byId(`c${codeOf(card)}`);
/** @param {number} suit */
export const homeButton = (suit) => byId(`s${SUITS[suit]}-home`);
/** @param {string} name */
export const pileOf = (name) => byId(`p${name}`);
/** The button that stands for a pile: its free card, or its empty place. @param {Element} pile */
export const endOf = (pile) => /** @type {HTMLElement} */ (pile.lastElementChild);
/** The card or place that a hint marks. @param {"source" | "target"} end @returns {HTMLElement | null} */
export const hinted = (end) => board.querySelector(`[data-hint="${end}"]`);
/** @returns {HTMLDialogElement | null} */
export const sheetShowing = () => document.querySelector(".sheet[open]");

/** Where a card's whole face rests, whatever covers it and wherever it is flying. @param {HTMLElement} button */
export function faceOf(button) {
  const { x, y, width } = /** @type {Element} */ (button.parentElement).getBoundingClientRect();
  return new DOMRect(x, y + button.offsetTop, width, homeButton(0).offsetHeight);
}

/** What the server's board adds to the table's state. @param {boolean} [isAnswer] The player asked for it. */
export const readBoard = (isAnswer = false) => ({
  served: { data: { ...board.dataset }, isAnswer },
  box: byId("box")?.dataset.box ?? "",
});

export const isReading = () => settings.reader === "on" && Boolean(byId("command"));

/** The title holds the focus for the field for a moment, after a sheet has closed. */
export const isTyping = () => isReading() && /^(command|title)$/.test(document.activeElement?.id ?? "");

/** The field of the screen reader mode keeps the focus until the player takes it away. @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement && (!isTyping() || element.id === "command"))
    element.focus({ preventScroll: true });
}

/** Show a table that the script has laid. With the field focused this early, a screen reader does not read the whole page. */
export function reveal() {
  settings.laid = "";
  if (isReading()) focus(byId("command"));
}

/** Where the focus goes when it has nowhere else. */
export const restingPlace = () => byId(isReading() ? "command" : "title");

/** @param {Element} element @param {string} name @param {string | false} value */
export function setAttribute(element, name, value) {
  if (value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** It keeps the text's node, which is cheaper than a new one. @param {Element} element @param {string} text */
export function setText(element, text) {
  const node = element.firstChild;
  if (!node || !text) element.textContent = text;
  else if (node.nodeValue !== text) node.nodeValue = text;
}

/** @param {string[]} names */
export function clearMarks(...names) {
  for (const marked of every(`[${names.join("],[")}]`, board)) for (const name of names) marked.removeAttribute(name);
}

/** Nothing is picked up any more. */
export function clearHeld() {
  one('[aria-pressed="true"]', board)?.setAttribute("aria-pressed", "false");
  clearMarks("data-target");
}

/** For what follows a move, but need not hold up its first frame. @param {() => void} work */
export const afterFrame = (work) => setTimeout(work, 50);

export const pageLoaded = new Promise((go) =>
  document.readyState === "complete" ? go(null) : addEventListener("load", go),
);
