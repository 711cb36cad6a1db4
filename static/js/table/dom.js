/** Finds the parts of the table's page. */

import { codeOf, SUITS } from "../engine/packing.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} [within] */
export const every = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** A copy of one of the page's templates. @param {string} id */
export const copyOf = (id) => document.importNode(/** @type {HTMLTemplateElement} */ (byId(id)).content, true);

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
/** @returns {HTMLDialogElement | null} */
export const sheetShowing = () => document.querySelector(".sheet[open]");

/** What the server's board adds to the table's state. @param {boolean} [isAnswer] The player asked for it. */
export const readBoard = (isAnswer = false) => ({
  served: { data: { ...board.dataset }, isAnswer },
  box: byId("box")?.dataset.box ?? "",
});

/** @param {Element | null | undefined} element */
export function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {Element} element @param {string} name @param {string | false} value */
export function setAttribute(element, name, value) {
  if (value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string} name */
export function clearMarks(name) {
  for (const marked of every(`[${name}]`, board)) marked.removeAttribute(name);
}
