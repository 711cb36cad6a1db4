/** Marks Home's daily deal, daily/_card.html, with the wins that the server lacks, and turns it to the date. */

import { byId, every, one } from "../dom.js";
import { servedDays, streakText, wonDays } from "./crowns.js";
import * as held from "./held.js";
import { streakOn } from "./streaks.js";
import { keepCurrent } from "./turnover.js";

keepCurrent((today) => {
  const [link, won] = [byId("daily-play"), wonDays()];
  const shown = link.dataset.day ?? "";
  const other = shown !== today && held.dealOf(today);
  if (other) {
    for (const each of [link, byId("daily-result")]) {
      each.setAttribute("href", each.getAttribute("href")?.replace(shown, today) ?? "");
    }
    link.dataset.day = today;
    if (other.prize) one("img", link).setAttribute("src", other.prize.src);
    one("img", link).style.visibility = other.prize ? "" : "hidden";
    one("small", link).textContent = other.about ?? "";
    byId("daily-note").textContent = other.note ?? "";
  }
  const skipped = byId("daily-skipped");
  if (other || won.includes(skipped?.dataset.skipped ?? "")) skipped?.remove();
  const isWon = won.includes(link.dataset.day ?? "");
  link.dataset.earned = `${isWon}`;
  for (const part of every("[data-if-won]")) part.hidden = !isWon;
  byId("daily-streak").textContent = streakText(streakOn(won, today, servedDays()));
});
