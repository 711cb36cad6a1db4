/**
 * Counts down to midnight UTC, then triggers `turnover` on #daily, whose markup has htmx fetch it again.
 * The server says how long is left, so the device's time zone plays no part.
 */

const RETRY = 15_000;
const MISTRUST = 300_000; // how often to ask while only the device's own date says it is tomorrow

const daily = () => /** @type {HTMLElement} */ (document.getElementById("daily"));
const nextMidnight = () => Date.now() + Number(daily().dataset.left);

let midnight = nextMidnight();
let asked = -Infinity;

function isDue() {
  const now = Date.now();
  if (now >= midnight) return now - asked >= RETRY || asked < midnight;
  // A page from the offline cache has an old countdown, but the date that it ends is still right.
  return now >= Date.parse(daily().dataset.ends ?? "") && now - asked >= MISTRUST;
}

function turnOver() {
  asked = Date.now();
  htmx.trigger(daily(), "turnover");
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const text = new Date(Math.max(0, milliseconds)).toISOString().slice(11, 19);
  return text.replace(/^0(0:0?)?/, "");
}

function tick() {
  if (document.hidden) return;
  const countdown = daily().querySelector("[data-countdown]");
  if (countdown instanceof HTMLElement) {
    const left = clockText(midnight - Date.now());
    countdown.textContent = countdown.textContent.replace(countdown.dataset.countdown ?? "", left);
    countdown.dataset.countdown = left;
  }
  if (isDue()) turnOver();
}

setInterval(tick, 1000);
document.addEventListener("visibilitychange", tick);
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === daily()) midnight = nextMidnight();
});
addEventListener("online", turnOver);
