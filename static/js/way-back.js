/** Points the header at the page and the table that the player came from. */

import { byId, one } from "./dom.js";
import * as store from "./sync/store.js";
import { keepTrail, readTrail } from "./trail.js";

const { table, pages = [] } = readTrail();
const isHome = !byId("back");
// A page that is come to again takes the place of all that followed it.
const earlier = pages.findIndex(({ url }) => url.split("?")[0] === location.pathname);
const before = isHome ? [] : pages.slice(0, earlier < 0 ? undefined : earlier);

/** @param {string} id @param {string} url @param {string} [name] */
function lead(id, url, name = "") {
  byId(id).setAttribute("href", url);
  byId(id).setAttribute("aria-label", name);
  byId(id).hidden = false;
  one("span", byId(id)).textContent = name;
}

const last = before.at(-1);
if (last) lead("back", last.url, last.name.replace(/^(.{20}).{3,}/u, "$1…"));

const game = table && store.load(table.game);
if (table && !isHome && (!game || store.isOpen(game))) {
  lead("to-table", table.url, byId("to-table").dataset.back);
  byId("back").toggleAttribute("data-brief", true);
}

addEventListener("pagehide", () => {
  const { name } = one("main").dataset;
  const here = name && !one("[data-posted]") ? [{ url: location.pathname + location.search, name }] : [];
  keepTrail(isHome ? {} : { table, pages: [...before, ...here] });
});
