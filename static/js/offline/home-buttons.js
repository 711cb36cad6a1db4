/**
 * Home may be a copy, or older than the outbox. This brings Continue, Next, New deal and the lessons up to date.
 *
 * @import { Game } from "../sync/store.js"
 */

import { countWins, nameOf, nextChoice } from "../deals/choice.js";
import { toContinue } from "../deals/series.js";
import { byId, every, one } from "../dom.js";
import { drawMiniature } from "../miniature.js";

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
  byId("choice").textContent = nameOf(nextChoice(), JSON.parse(byId("choice-names").textContent));
  if (countWins()) byId("learn")?.remove();
  for (const [place, button] of every(".start .button:not([hidden])").entries()) {
    button.classList.toggle("primary", place === 0);
  }
  const { first = "", aside = "" } = byId("new").dataset;
  one("#new b").textContent = byId("new").matches(".primary") ? first : aside;
  byId("fan").hidden = Boolean(continued);
  byId("miniature").hidden = !continued;
  if (continued) drawMiniature(byId("miniature"), continued.state.position);
}
