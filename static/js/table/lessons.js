/** What the tables of lessons, puzzles and drills share. Their games are never stored or sent. */

import { begin } from "../engine/history.js";
import { unpack } from "../engine/packing.js";
import { newId } from "../sync/store.js";
import { settings } from "./dom.js";

/** @param {string} url @param {string} title @param {string} position @returns {import("../sync/store.js").Game} */
export const lessonGame = (url, title, position) => ({
  id: newId(),
  start: `lesson:${url}`,
  url,
  next: "/new/",
  title,
  state: begin(unpack(position)),
  outbox: [],
});

/** They have auto-play and hints, whatever the player has chosen, or chooses in another tab. */
export function holdSettings() {
  const hold = () =>
    (settings.home !== "auto" || settings.help !== "all") && Object.assign(settings, { home: "auto", help: "all" });
  new MutationObserver(hold).observe(document.documentElement, { attributeFilter: ["data-home", "data-help"] });
  hold();
}
