/**
 * Home may be a copy, or older than the outbox. This brings Continue, Next, New deal and the lessons up to date.
 *
 * @import { Game } from "../sync/store.js"
 */

import { nameOf, readChoice } from "../deals/choice.js";
import { toContinue } from "../deals/series.js";
import { byId, every, madeAt, one } from "../dom.js";
import * as store from "../sync/store.js";

/** @param {HTMLElement} link @param {Game} [continued] */
function drawNext(link, continued) {
  const shown = link.dataset.deal ?? "";
  const deal = toContinue(Number(shown));
  link.hidden = !deal || continued?.start === `deal:${deal}:4`;
  if (!deal || `${deal}` === shown) return;
  const label = one("span", link);
  label.textContent = label.firstChild?.textContent?.replace(shown, `${deal}`) ?? "";
  link.setAttribute("href", link.getAttribute("href")?.replace(shown, `${deal}`) ?? "");
  link.dataset.deal = `${deal}`;
}

/** @param {Game} [continued] The game that Continue opens. */
export function drawButtons(continued) {
  byId("continue").hidden = !continued;
  if (byId("next")) drawNext(byId("next"), continued);
  byId("choice").textContent = nameOf(readChoice(), JSON.parse(byId("choice-names").textContent));
  const wins = store.all().filter((game) => game.state.outcome === "won" && !game.start.startsWith("board:"));
  if (wins.some((game) => store.isNewerThan(game, madeAt))) byId("learn")?.remove();
  for (const [place, button] of every(".start > .button:not([hidden])").entries()) {
    button.classList.toggle("primary", place === 0);
  }
}
