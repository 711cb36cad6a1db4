/**
 * Marks the server's calendar with the wins that it lacks. The service worker's copy,
 * offline/calendar.html, has several months with every held day open, and is also turned to the date.
 */

import { byId, copyOf, every, one } from "../dom.js";
import { leaveToServer } from "../offline/addresses.js";
import { dayText, locale } from "../writing.js";
import { newlyWon, prizeOf, served, servedDays, wonDays } from "./crowns.js";
import * as held from "./held.js";
import { longestIn, streakOn } from "./streaks.js";
import { keepCurrent } from "./turnover.js";

/** Show the month that the address names, as far as it has come. @param {string} today */
function turnTo(today) {
  const present = today.slice(0, 7);
  const [month] = [new URLSearchParams(location.search).get("month") || present, present].sort();
  if (!byId(`held-${month}`)) return leaveToServer();
  const recent = month === present ? document.querySelector(`[data-shown-on~="${today}"]`) : null;
  const focused = document.activeElement?.id;
  byId("held-month").replaceChildren(copyOf(recent?.id ?? `held-${month}`));
  if (month === present) byId("month-after")?.remove();
  for (const cell of every("a.day")) {
    const { day = "", earned } = cell.dataset;
    if (day > today)
      cell.outerHTML = `<span class="day" data-day="${day}" data-earned="false">${cell.innerHTML}</span>`;
    else if (day === today) cell.setAttribute("aria-current", "date");
    else cell.classList.toggle("not-held", earned === "false" && !held.dealOf(day));
  }
  if (focused) byId(focused)?.focus();
}

/** daily/_today.html, which may have been made on another day. @param {string} today */
function showToday(today) {
  const won = wonDays();
  const prize = held.dealOf(today)?.prize;
  if (prize) one("#today img").setAttribute("src", prize.src);
  byId("today-date").textContent = dayText(today, { month: "long", day: "numeric" });
  byId("today-result").setAttribute("href", `${byId("today-play").getAttribute("href")}${today}/?result=1`);
  byId("today-play").hidden = won.includes(today);
  for (const part of every("[data-if-won]")) part.hidden = !won.includes(today);
  one("[data-streak]").textContent = streakOn(won, today, servedDays()).toLocaleString(locale);
  one("[data-longest]").textContent = longestIn(won).toLocaleString(locale);
}

/** @param {string} day */
function markWon(day) {
  const cell = document.querySelector(`a[data-day="${day}"][data-earned="false"]`);
  if (!cell) return;
  cell.setAttribute("data-earned", "true");
  cell.setAttribute("aria-label", `${cell.getAttribute("aria-label")}, ${one("[data-won]").dataset.won}`);
  cell.classList.remove("not-held");
  cell.querySelector("img")?.remove();
  cell.append(prizeOf(day));
}

keepCurrent((today) => {
  if (byId("held-month")) turnTo(today);
  // Only the worker's copy has the days that came after this page was made.
  else if (today !== served().today && navigator.serviceWorker?.controller) location.reload();
  for (const day of newlyWon()) markWon(day);
  showToday(today);
});
