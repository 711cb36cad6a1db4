/** Starts a race's table. htmx keeps the strip of rivals current; this follows the clock and the rematch. */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { flush } from "../sync/outbox.js";
import { mayLeave } from "../sync/unstored.js";
import { byId } from "../table/dom.js";
import { onGivenUp, startOwn } from "../table/own-table.js";
import { timePlayed } from "../table/state.js";
import { say } from "../table/words.js";
import { race, setClock } from "./rules.js";
import { answeredAt } from "./timing.js";

const ADRIFT = 1500; // milliseconds by which the clock may differ from the server's, as after the device has slept
const TIME_TO_READ = 1200;

const table = startOwn();
/** Missing once the race is gone. */
const strip = /** @type {HTMLElement | null} */ (byId("strip"));
const page = strip?.dataset.race ?? "/";
const latest = byId("rivals")?.dataset.latest;
let isLeaving = false;

race(table, () => flush().then(() => location.assign(page)));
onGivenUp(() => location.replace(page));

/** The game is kept, and so are moves that are not yet sent. */
function joinRematch() {
  isLeaving = true;
  table.change({ sheet: null, message: { text: say("rematch"), stays: true } });
  setTimeout(() => mayLeave(byId("unstored").textContent) && location.replace(page), TIME_TO_READ);
}

if (strip) {
  setClock(table, Number(strip.dataset.elapsed) + performance.now() - answeredAt());
  strip.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());
  strip.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.parameters.seen = byId("rivals").dataset.seen ?? "";
  });
  strip.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const now = Number(detail.xhr.getResponseHeader("FreeCell-Time"));
    detail.shouldSwap &&= now > 0 && detail.xhr.status === 200;
    const elapsed = now - Number(strip.dataset.starts);
    const isBehind = table.state.clock.since && elapsed - timePlayed(table.state) > ADRIFT;
    if (isBehind) setClock(table, elapsed);
  });
  strip.addEventListener("htmx:afterRequest", ({ detail }) => {
    strip.classList.toggle("stale", !detail.xhr.getResponseHeader("FreeCell-Time"));
    if (!isLeaving && byId("rivals").dataset.latest !== latest) joinRematch();
  });
}
