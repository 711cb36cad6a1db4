/** The crown and the streak in a daily's win box, before the server has counted the win. */

import { prizeOf, served, streakMadeOn, streakText } from "../daily/crowns.js";
import { dayOf } from "../daily/dates.js";
import { byId, copyOf } from "../dom.js";

/** Have the browser fetch the prizes' pictures while it can. */
export function preload() {
  const { crown, seasons } = served();
  for (const { image } of [crown, ...seasons]) new Image().src = image;
}

/** It does nothing to the server's box, which has its own. @param {HTMLElement} box @param {import("../sync/store.js").Game} game */
export function showCrown(box, game) {
  const template = byId("early-crown");
  if (!template || box.dataset.box !== "won" || game.leftover || box.querySelector(".daily-result")) return;
  const day = dayOf(game);
  const { image, name } = prizeOf(day);

  const result = copyOf("early-crown");
  const link = /** @type {HTMLAnchorElement} */ (result.querySelector("a"));
  link.search = `month=${day.slice(0, 7)}`;
  link.dataset.day = day;
  Object.assign(link.children[0], { src: image, alt: name });
  link.append(streakText(streakMadeOn(day)));
  box.querySelector(".buttons")?.before(result);
  box.querySelector("#box-restart")?.replaceChildren(template.dataset.again ?? "");
}
