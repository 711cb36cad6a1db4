/** Home may be a copy, or older than the outbox. This brings New deal, Next and the lessons up to date. */

import { byId, madeAt, one } from "../dom.js";
import * as store from "../sync/store.js";
import { nameOf, readChoice } from "./choice.js";
import { toContinue } from "./series.js";

byId("choice").textContent = nameOf(readChoice(), JSON.parse(byId("choice-names").textContent));

const wins = store.all().filter((game) => game.state.outcome === "won" && !game.start.startsWith("board:"));
if (wins.some((game) => store.isNewerThan(game, madeAt))) document.getElementById("learn")?.remove();

const link = document.getElementById("next");
if (link) {
  const offered = Number(link.dataset.deal);
  const deal = toContinue(offered);
  if (deal !== offered) {
    const label = one("span", link);
    label.textContent = label.firstChild?.textContent?.replace(`${offered}`, `${deal}`) ?? "";
    link.setAttribute("href", `/deal/${deal}/`);
  }
  link.hidden = !deal || (store.all()[0]?.start === `deal:${deal}:4` && store.isOpen(store.all()[0]));
}
