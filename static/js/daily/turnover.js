/**
 * Keeps #daily on today's date. At midnight it triggers `turnover`, on which htmx fetches it again.
 * The server says how long is left, so the device's clock plays no part. While the server is
 * away, or has not heard of a win, the page's script marks it with what the device holds.
 */

import "../baseline.js";
import { byId, isOffline } from "../dom.js";
import { on } from "../sync/news.js";
import * as store from "../sync/store.js";
import { clockText } from "../writing.js";
import { newlyWon, served } from "./crowns.js";
import { DAY } from "./dates.js";
import * as held from "./held.js";
import { endOf } from "./midnight.js";

const RETRY = 15_000;
const MISTRUST = 300_000; // how often to ask while only the device's own date says it is tomorrow

const root = document.documentElement;
export const daily = () => byId("daily");
const nextMidnight = () => Date.now() + Number(daily().dataset.left);

let midnight = nextMidnight();
let asked = -Infinity;
/** The page is a copy, or the server has not answered since it may have gone out of date. */
let isStale = "kept" in root.dataset;

const today = () => (isStale ? held.today(served().now) : served().today);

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

/** By the device's clock, whichever midnight it is. */
function tellNextTime() {
  const line = daily().querySelector("[data-next-at]");
  if (!(line instanceof HTMLElement)) return;
  const { lang } = root;
  // The browser's own locale knows whether this player's clock has 12 hours or 24.
  const locale = navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;
  const text = new Date(endOf(today())).toLocaleTimeString(locale, {
    timeStyle: "short",
    numberingSystem: "latn",
  });
  line.textContent = line.textContent.replace(line.dataset.nextAt ?? "", text);
  line.dataset.nextAt = text;
}

function countDown() {
  const countdown = daily().querySelector("[data-countdown]");
  if (!(countdown instanceof HTMLElement)) return;
  const left = isStale ? endOf(today()) - held.serverTime() : midnight - Date.now();
  const isClockWrong = isStale && (left < 0 || left > 2 * DAY);
  countdown.hidden = isClockWrong || !daily().querySelector('[data-earned="true"]');
  const text = clockText(Math.max(left, 0));
  countdown.textContent = countdown.textContent.replace(countdown.dataset.countdown ?? "", text);
  countdown.dataset.countdown = text;
}

/** @param {(today: string) => void} draw Called whenever the server's markup will not do. */
export function keepCurrent(draw) {
  /** What was last drawn over the server's markup. */
  let drawn = "";

  function redraw() {
    const wanted = `${isStale ? today() : ""}${newlyWon()}`;
    if (wanted !== drawn) draw(today());
    drawn = wanted;
    tellNextTime();
    countDown();
  }

  function tick() {
    if (document.hidden) return;
    if (isStale) redraw();
    else countDown();
    if (isDue()) turnOver();
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== daily()) return;
    [midnight, isStale, drawn] = [nextMidnight(), false, ""];
    redraw();
  });
  for (const type of ["sendError", "timeout", "responseError"]) {
    document.addEventListener(`htmx:${type}`, ({ target }) => {
      isStale ||= target === daily();
      redraw();
    });
  }
  const askIfBack = () => isStale && !isOffline() && turnOver();
  new MutationObserver(askIfBack).observe(root, { attributeFilter: ["data-offline"] });
  // A win that was marked may have been taken back.
  on("refused", turnOver);
  on("midnight", turnOver);
  on("recovered", turnOver);
  store.watch(redraw);
  setInterval(tick, 1000);
  document.addEventListener("visibilitychange", tick);
  addEventListener("online", turnOver);
  redraw();
}
