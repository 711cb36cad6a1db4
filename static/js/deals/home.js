/** Home may be a copy, or older than the outbox. This brings New deal, Next and the lessons up to date. */

import * as store from "../sync/store.js";
import { nameOf, readChoice } from "./choice.js";
import { firstToWin } from "./series.js";

const names = JSON.parse(document.getElementById("choice-names")?.textContent ?? "");
document.getElementById("choice")?.replaceChildren(nameOf(readChoice(), names));

const made = Number(document.documentElement.dataset.kept ?? performance.timeOrigin);
const wins = store.all().filter((game) => game.state.outcome === "won" && !game.start.startsWith("board:"));
if (wins.some((game) => store.isNewerThan(game, made))) document.getElementById("learn")?.remove();

const link = document.getElementById("next");
if (link) {
  const offered = Number(link.dataset.deal);
  const deal = firstToWin(offered)?.deal;
  if (deal !== offered) {
    const label = /** @type {Element} */ (link.querySelector("span"));
    label.textContent = label.firstChild?.textContent?.replace(`${offered}`, `${deal}`) ?? "";
    link.setAttribute("href", `/deal/${deal}/`);
  }
  link.hidden = !deal || (store.all()[0]?.start === `deal:${deal}:4` && store.isOpen(store.all()[0]));
}
