/** Home's card for today's deal: daily/_card.html, drawn again from what the device holds. */

import { byId, every, one } from "../dom.js";
import { prizeOf, streakOf, streakText, wonDays } from "./crowns.js";
import * as held from "./held.js";
import { keepCurrent } from "./turnover.js";

keepCurrent((today) => {
  const [link, won] = [byId("daily-play"), wonDays()];
  const other = link.dataset.day === today ? undefined : held.dealOf(today);
  if (other) {
    link.dataset.day = today;
    link.setAttribute("href", `/daily/${today}/`);
    one("img", link).setAttribute("src", prizeOf(today).image);
    one("small", link).textContent = other.about;
    byId("daily-result").setAttribute("href", `/daily/${today}/?result=1`);
    byId("daily-note").textContent = other.note;
  }
  const [isWon, streak] = [won.has(link.dataset.day ?? ""), streakOf(won, today)];
  link.dataset.earned = `${isWon}`;
  for (const part of every("[data-if-won]")) part.hidden = !isWon;
  byId("daily-streak").textContent = streak ? streakText(streak) : "";
});
