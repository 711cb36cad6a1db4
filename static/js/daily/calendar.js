// Arrow keys move between the days, Home and End to the month's ends, and the Page keys turn it.

/**
 * @param {string} key
 * @param {HTMLElement[]} days
 * @param {number} here
 */
function destination(key, days, here) {
  const forward = document.dir === "rtl" ? -1 : 1;
  /** @type {Record<string, number>} */
  const places = {
    ArrowRight: here + forward,
    ArrowLeft: here - forward,
    ArrowDown: here + 7,
    ArrowUp: here - 7,
    Home: 0,
    End: days.length - 1,
  };
  return key in places ? (days[places[key]] ?? days[here]) : null;
}

document.addEventListener("keydown", (event) => {
  const days = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("a.day")]);
  const here = days.findIndex((day) => day === event.target);
  if (here < 0 || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const turn = { PageUp: "month-before", PageDown: "month-after" }[event.key];
  const next = turn ? document.getElementById(turn) : destination(event.key, days, here);
  if (!next) return;
  event.preventDefault();
  if (turn) location.assign(`${next.getAttribute("href")}#day-${firstOf(next)}`);
  else next.focus();
});

// A browser focuses the day that the address names only if the server drew it, and not after a reload.
addEventListener("load", () => {
  if (document.activeElement === document.body) document.getElementById(location.hash.slice(1))?.focus();
});

/** @param {HTMLElement} link to a month */
function firstOf(link) {
  return `${new URLSearchParams(link.getAttribute("href") ?? "").get("month")}-01`;
}
