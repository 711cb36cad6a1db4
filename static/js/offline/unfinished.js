/**
 * Home's Continue and its list of unfinished games, with the play that the page does not know of.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import "../baseline.js";
import * as store from "../sync/store.js";

/** @param {string} selector @param {ParentNode} [within] */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

const [link, section, list] = ["#continue", "#unfinished", "#unfinished ul"].map((selector) => find(selector));
const made = Number(document.documentElement.dataset.kept ?? performance.timeOrigin);

/** @param {Game} game */
function rowOf({ id, url, title, state, leftover }) {
  const template = /** @type {HTMLTemplateElement} */ (find("#unfinished-row"));
  const row = find("li", document.importNode(template.content, true));
  find("a", row).setAttribute("href", `${url}${url.includes("?") ? "&" : "?"}game=${id}`);
  find("a", row).dataset.game = id;
  find("span", row).textContent = leftover ? `${title} · ${template.dataset.leftover}` : title;
  find("b", row).textContent = `${state.moves}`;
  return row;
}

/** @param {string} id */
function removeRow(id) {
  const rowLink = section.querySelector(`[data-game="${CSS.escape(id)}"]`);
  rowLink?.closest("li")?.remove();
}

/** The first row is hidden, since Continue stands for it. */
function show() {
  const news = store.all().filter((game) => store.isNewerThan(game, made));
  if (!news.length) return;
  for (const game of news.reverse()) {
    removeRow(game.id);
    if (store.isOpen(game)) list.prepend(rowOf(game));
  }
  const rows = [...section.querySelectorAll("li")];
  const [latest] = rows;
  link.hidden = !latest;
  section.hidden = rows.length < 2;
  (document.querySelector("#next") ?? find('[data-action="new"]')).classList.toggle("primary", !latest);
  if (!latest) return;
  list.prepend(latest);
  link.setAttribute("href", find("a", latest).getAttribute("href") ?? "");
  find("small", link).textContent = find("span", latest).textContent;
}

show();
for (const name of ["freecell:refused", "freecell:recovered"]) {
  document.addEventListener(name, (event) => {
    const { id } = /** @type {CustomEvent} */ (event).detail;
    if (!store.load(id)) removeRow(id);
    show();
  });
}
addEventListener("pageshow", show);
store.watch(show);
