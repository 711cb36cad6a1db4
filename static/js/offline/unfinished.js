/**
 * Home's Continue and the lists of unfinished games, with the play that the page does not know of.
 * A game is given up through its outbox, so its unsent moves go first and no connection is needed.
 *
 * @import { Game } from "../sync/store.js"
 * @import { TitleWords } from "../titles.js"
 */

import "../baseline.js";
import { byId, copyOf, madeAt, one } from "../dom.js";
import { apply } from "../engine/history.js";
import { on } from "../sync/news.js";
import { flush } from "../sync/outbox.js";
import * as store from "../sync/store.js";
import { now } from "../sync/time.js";
import { dealOf, hasOwnTable, isAtStake, markOf } from "../table/games.js";
import { titleFor } from "../titles.js";
import { toContinue } from "./continuing.js";
import { drawButtons } from "./home-buttons.js";

const SECOND_TAP = 600; // milliseconds

/** @type {{games: Game[], words: TitleWords & {cells: string[]}}} The last played first. */
const listed = JSON.parse(byId("listed").textContent);
const section = byId("unfinished");
const continueLink = document.getElementById("continue"); // only Home has one

/** The marks of the games in the list, as they stood when it was drawn. */
let shown = listed.games.filter(({ id }) => one(`[data-game="${id}"]`, section)).map(markOf);

/** @param {Game} game */
function nameOf({ start, leftover }) {
  const cells = listed.words.cells[Number(start.match(/^deal:\d+:(\d)/)?.[1])];
  const parts = [titleFor(start, listed.words), cells, leftover && byId("unfinished-row").dataset.leftover];
  return parts.filter(Boolean).join(" · ");
}

/** @param {HTMLElement} link @param {Game} game */
function lead(link, { id, url }) {
  link.setAttribute("href", `${url}${url.includes("?") ? "&" : "?"}game=${id}`);
  link.dataset.game = id;
}

/** @param {Game} game */
function rowOf(game) {
  const row = one("li", copyOf("unfinished-row"));
  lead(one("a", row), game);
  one("a span", row).textContent = nameOf(game);
  one("a b", row).textContent = `${game.state.moves}`;
  one("[data-loss]", row).hidden = !isAtStake(game) || hasOwnTable(game);
  return row;
}

/** The game for Continue, and the others. A page of the long list takes in no new games. */
function arrange() {
  const news = store.all().filter((game) => store.isNewerThan(game, madeAt));
  /** @param {Game} game */
  const newsOf = (game) => news.find(({ id }) => id === game.id);
  if (!continueLink) return { others: listed.games.map((game) => newsOf(game) ?? game).filter(store.isOpen) };
  const games = [...news, ...listed.games.filter((game) => !newsOf(game))].filter(store.isOpen);
  const { day = "", earned } = document.getElementById("daily-play")?.dataset ?? {};
  const first = toContinue(games, day, earned === "true");
  return { first, others: games.filter((game) => game !== first && dealOf(game) > 0) };
}

function show() {
  const { first, others } = arrange();
  if (continueLink) drawButtons(first);
  if (continueLink && first) {
    if (continueLink.dataset.game !== first.id) lead(continueLink, first);
    one("small", continueLink).textContent = nameOf(first);
  }
  const rows = others.slice(0, Number(section.dataset.most ?? Infinity));
  const more = document.getElementById("all-unfinished");
  if (more) more.hidden = rows.length === others.length && !("always" in more.dataset);
  section.hidden = !rows.length && (more?.hidden ?? true);
  byId("none-unfinished")?.toggleAttribute("hidden", rows.length > 0 || Boolean(one("main [rel]")));
  // Drawing closes an open question, so it waits until a game has changed.
  if (`${rows.map(markOf)}` !== `${shown}`) one("ul", section).replaceChildren(...rows.map(rowOf));
  shown = rows.map(markOf);
}

/** Only as it stood when the question was asked. @param {string} [id] */
function giveUp(id) {
  const game = arrange().others.find((each) => each.id === id);
  if (!game || !shown.includes(markOf(game))) return;
  const event = { id: store.newId(), kind: "give-up", at: now(), clock: game.state.clock, auto: true };
  const ended = apply(game.state, event);
  if ("refusal" in ended) return;
  const { hints, rival = game.rival } = store.load(game.id) ?? {};
  store.save({ ...game, hints, rival, state: ended.state, outbox: [...game.outbox, event], touched: event.at });
  flush();
}

section.addEventListener("click", (event) => {
  const row = /** @type {Element} */ (event.target).closest('[data-action="resign"]')?.closest("li");
  if (!row) return;
  event.preventDefault();
  giveUp(one("a", row).dataset.game);
  show();
  // Another game has moved up to where the finger is.
  one("main").animate({ pointerEvents: ["none", "none"] }, SECOND_TAP);
  Object.assign(section.hidden ? one("main") : section, { tabIndex: -1 }).focus({ preventScroll: true });
});

// A question may open below the edge of the screen.
section.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);

show();
for (const name of /** @type {const} */ (["refused", "recovered"])) {
  on(name, ({ id }) => {
    if (!store.load(id)) listed.games = listed.games.filter((game) => game.id !== id);
    show();
  });
}
addEventListener("pageshow", show);
store.watch(show);
// The daily deal's card knows which day it is and whether that is won, online and off.
document.addEventListener("htmx:afterSwap", show);
new MutationObserver(show).observe(one("main"), { subtree: true, attributeFilter: ["data-day", "data-earned"] });
