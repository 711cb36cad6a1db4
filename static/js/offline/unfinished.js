/**
 * Home's Continue and its list of unfinished games, with the play that the page does not know of.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import "../baseline.js";
import { byId, copyOf, madeAt, one } from "../dom.js";
import { on } from "../sync/news.js";
import * as store from "../sync/store.js";

const [link, section, list] = ["#continue", "#unfinished", "#unfinished ul"].map((selector) => one(selector));

/** @param {Game} game */
function rowOf({ id, url, title, state, leftover }) {
  const row = one("li", copyOf("unfinished-row"));
  one("a", row).setAttribute("href", `${url}${url.includes("?") ? "&" : "?"}game=${id}`);
  one("a", row).dataset.game = id;
  one("span", row).textContent = leftover ? `${title} · ${byId("unfinished-row").dataset.leftover}` : title;
  one("b", row).textContent = `${state.moves}`;
  return row;
}

/** @param {string} id */
const removeRow = (id) =>
  section
    .querySelector(`[data-game="${CSS.escape(id)}"]`)
    ?.closest("li")
    ?.remove();

/** The first row is hidden, since Continue stands for it. */
function show() {
  const news = store.all().filter((game) => store.isNewerThan(game, madeAt));
  if (!news.length) return;
  for (const game of news.reverse()) {
    removeRow(game.id);
    if (store.isOpen(game)) list.prepend(rowOf(game));
  }
  const rows = [...section.querySelectorAll("li")];
  const [latest] = rows;
  link.hidden = !latest;
  section.hidden = rows.length < 2;
  (document.querySelector("#next") ?? one('[data-action="new"]')).classList.toggle("primary", !latest);
  if (!latest) return;
  list.prepend(latest);
  link.setAttribute("href", one("a", latest).getAttribute("href") ?? "");
  one("small", link).textContent = one("span", latest).textContent;
}

show();
for (const name of /** @type {const} */ (["refused", "recovered"])) {
  on(name, ({ id }) => {
    if (!store.load(id)) removeRow(id);
    show();
  });
}
addEventListener("pageshow", show);
store.watch(show);
