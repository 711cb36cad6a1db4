/** Home's card for today's deal: daily/_card.html, drawn again from what the device holds. */

import { prizeOf, streakOf, streakText, wonDays } from "./crowns.js";
import * as held from "./held.js";
import { daily, keepCurrent } from "./turnover.js";

/** @param {string} selector @param {ParentNode} [within] */
const find = (selector, within = daily()) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * Put a part of the card at the end of its parent, or take it out.
 * @param {string} name @param {HTMLElement} parent @param {string | boolean} content Its text, if it has none of its own.
 */
function setPart(name, parent, content) {
  const selector = `[data-part="${name}"]`;
  daily().querySelector(selector)?.remove();
  if (!content) return;
  const parts = /** @type {HTMLTemplateElement} */ (find("#daily-parts", document)).content;
  const part = parent.appendChild(document.importNode(find(selector, parts), true));
  if (content !== true) part.textContent = content;
}

/** @param {string} today */
function drawCard(today) {
  const [link, won] = [find("#daily-play"), wonDays()];
  const other = link.dataset.day === today ? undefined : held.dealOf(today);
  const note = other?.note ?? daily().querySelector('[data-part="note"]')?.textContent ?? "";
  if (other) {
    link.dataset.day = today;
    link.setAttribute("href", `/daily/${today}/`);
    find("img").setAttribute("src", prizeOf(today).image);
    find("small").textContent = other.about;
  }
  const [isWon, streak] = [won.has(link.dataset.day ?? ""), streakOf(won, today)];
  link.dataset.earned = `${isWon}`;
  setPart("tick", find(".prize"), isWon);
  setPart("won", find("strong"), isWon);
  setPart("streak", find(".about"), streak > 0 && streakText(streak));
  setPart("timer", daily(), isWon && held.countdownSentence());
  setPart("result", daily(), isWon);
  setPart("note", daily(), note);
}

keepCurrent(drawCard);
