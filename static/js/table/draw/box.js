/**
 * The box that tells of a win or a dead end. It leaves the table in sight, so it is not modal.
 *
 * @import { Memory } from "./table.js"
 */

import { board, byId, copyOf, every, focus, settings } from "../dom.js";
import { sound } from "./cards.js";

/**
 * Show the page's own copy of a box. The server's fuller one is morphed over it.
 * @param {Memory} memory @param {string} kind @param {Record<string, string | number>} figures @param {number} delay
 */
export function openBox(memory, kind, figures, delay) {
  board.append(copyOf(`${kind}-box`));
  for (const figure of every("[data-figure]", byId("box")))
    figure.textContent = `${figures[figure.dataset.figure ?? ""]}`;
  byId("box").style.setProperty("animation-delay", `${delay}ms`);
  greetBox(memory);
}

/** @param {Memory} memory */
export function closeBox(memory) {
  const hadFocus = byId("box")?.contains(document.activeElement);
  byId("box")?.remove();
  memory.told.clear();
  byId("news").replaceChildren();
  if (hadFocus) focus(memory.beforeBox?.isConnected ? memory.beforeBox : byId("title"));
}

/**
 * Read out what is new in the box, if there is one, and bring the focus and Felix to it.
 * @param {Memory} memory @param {boolean} [isAnswer] The player asked for it, so all of it is read.
 */
export function greetBox(memory, isAnswer = false) {
  const box = /** @type {HTMLDialogElement} */ (byId("box"));
  if (!box) return closeBox(memory);
  const isFresh = !memory.told.size;
  const texts = every("#box-title, p#box-text, [data-steps], [data-announce]", box)
    .map((part) => part.textContent.trim().replace(/\s+/g, " "))
    .filter((text) => isAnswer || !memory.told.has(text));
  for (const text of texts) memory.told.add(text);
  // Added to what is there, so that the server's part does not cut the first part short.
  if (texts.length) byId("news").append(texts.map((text) => `${text.replace(/[\p{L}\d]$/u, "$&.")} `).join(""));
  // A player who can still move is not pulled away from the cards.
  if (isAnswer || (isFresh && box.dataset.box !== "lost")) {
    if (!box.contains(document.activeElement)) memory.beforeBox = document.activeElement;
    focus(box);
  }
  if (isFresh && /stuck|lost/.test(box.dataset.box ?? "")) sound("stuck");
  if (settings.felix === "on") import("../../felix.js").then(({ greet }) => greet(box)).catch(() => {});
}
