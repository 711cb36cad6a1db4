/** The calendar's month: daily/_month.html, drawn again from what the device holds. */

import { copyOf, one } from "../dom.js";
import { dayText, locale } from "../writing.js";
import { longestOf, prizeOf, seasonOf, streakOf, wonDays } from "./crowns.js";
import { addDays, daysFrom } from "./dates.js";
import * as held from "./held.js";
import { daily, keepCurrent } from "./turnover.js";

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} day */
const monthName = (day) => dayText(day, { month: "long", year: "numeric" });
/** @param {string} day */
const monthOf = (day) => day.slice(0, 7);

/** @param {string} day @param {boolean} isWon @param {boolean} isOpen */
function cellOf(day, isWon, isOpen) {
  // The server knows the prize that a day had when it was won.
  const kept = isWon && daily().querySelector(`a[data-day="${day}"][data-earned="true"]`);
  if (kept) return kept;
  const prize = isWon ? prizeOf(day) : seasonOf(day);
  const picture = prize ? [create("img", { src: prize.image, alt: isWon ? prize.name : "" })] : [];
  const label = [dayText(day, { dateStyle: "long" }), ...(isWon ? [daily().dataset.won, prize?.name] : [])].join(", ");
  const link = { id: `day-${day}`, href: `/daily/${day}/`, "aria-label": label };
  const attributes = { class: "day", "data-day": day, "data-earned": `${isWon}`, ...(isOpen && link) };
  return create(isOpen ? "a" : "span", attributes, `${Number(day.slice(8))}`, ...picture);
}

/** @param {string[]} days @param {Element[]} cells */
function drawWeeks(days, cells) {
  // The server counts weekdays from Monday, and scripts from Sunday.
  const blanks = (new Date(days[0]).getUTCDay() + 13 - Number(daily().dataset.firstWeekday)) % 7;
  const weeks = Array.from({ length: Math.ceil((blanks + days.length) / 7) }, (_, week) =>
    create(
      "tr",
      {},
      ...Array.from({ length: 7 }, (_, place) => create("td", {}, cells[7 * week + place - blanks] ?? "")),
    ),
  );
  one(".month tbody").replaceChildren(...weeks);
}

/** @param {string[]} days @param {string} today */
function drawHeading(days, today) {
  const [month, name] = [monthOf(days[0]), monthName(days[0])];
  if (month !== daily().dataset.month) {
    daily().dataset.month = month;
    one("#month").textContent = name[0].toUpperCase() + name.slice(1);
    daily().querySelector(".bests")?.parentElement?.remove();
  }
  const [back, on] = copyOf("month-turns").children;
  const links = /** @type {const} */ ([
    [back, addDays(days[0], -1)],
    [on, addDays(days[0], days.length)],
  ]);
  for (const [link, day] of links) {
    daily().querySelector(`#${link.id}`)?.remove();
    link.setAttribute("href", `?month=${monthOf(day)}`);
    link.setAttribute("aria-label", monthName(day));
    if (hasCome(day, today)) one(".month-heading").append(link);
  }
}

/** @param {string} day @param {string} today */
const hasCome = (day, today) => (daily().dataset.firstDay ?? "") <= day && day <= today;

/** One copy of the calendar stands in for every month's address. @param {string} today */
function firstOfMonth(today) {
  const asked = `${new URLSearchParams(location.search).get("month")}-01`;
  return /^\d{4}-(0[1-9]|1[0-2])-01$/.test(asked) && hasCome(asked, today) ? asked : `${monthOf(today)}-01`;
}

/** @param {string} today @param {boolean} isStale */
function drawMonth(today, isStale) {
  const first = isStale ? firstOfMonth(today) : `${daily().dataset.month}-01`;
  const days = daysFrom(first, addDays(first, 30)).filter((day) => monthOf(day) === monthOf(first));
  const won = wonDays();
  const cells = days.map((day) => {
    const cell = cellOf(day, won.has(day) && day <= today, hasCome(day, today));
    cell.removeAttribute("aria-current");
    if (day === today) cell.setAttribute("aria-current", "date");
    cell.classList.toggle("not-held", isStale && day !== today && !won.has(day) && !held.dealOf(day));
    return cell;
  });
  drawWeeks(days, cells);
  if (isStale) drawHeading(days, today);
  one("[data-streak]").textContent = streakOf(won, today).toLocaleString(locale);
  one("[data-longest]").textContent = longestOf(won).toLocaleString(locale);
}

// A copy's markup names the address at which it was kept.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === daily()) detail.path = location.pathname + location.search;
});
keepCurrent(drawMonth);
