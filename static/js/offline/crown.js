/** The crown and the streak in a daily's win box, before the server has counted the win. */

import { prizeOf, streakText, wonDays } from "../daily/crowns.js";
import { dayOf } from "../daily/dates.js";
import { streakThrough } from "../daily/streaks.js";
import { byId, copyOf, one } from "../dom.js";

/** It does nothing to the server's box, which has its own. @param {HTMLElement} box @param {import("../sync/store.js").Game} game */
export function showCrown(box, game) {
  const template = byId("early-crown");
  if (!template || box.dataset.box !== "won" || game.leftover || box.querySelector(".daily-result")) return;
  const [day, result] = [dayOf(game), copyOf("early-crown")];
  const link = Object.assign(one("a", result), { search: `month=${day.slice(0, 7)}` });
  link.dataset.day = day;
  link.append(prizeOf(day), streakText(streakThrough([...wonDays(), day], day)));
  box.querySelector(".buttons")?.before(result);
}
