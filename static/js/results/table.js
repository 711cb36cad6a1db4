/**
 * What the table does with results: Share, and offering the review of a game that was given up.
 * It is loaded after the page, so that a first visit does not wait for it.
 *
 * @import { Table } from "../table/state.js"
 */

import "../copy-buttons.js";
import * as news from "../sync/news.js";
import * as store from "../sync/store.js";
import { now } from "../sync/time.js";
import { board, byId, copyOf, one, siteName } from "../table/dom.js";
import { fetchNotice } from "../table/libraries.js";
import { say, titleOf } from "../table/words.js";
import { clockText } from "../writing.js";
import { send } from "./send.js";

const JUST_NOW = 10_000;

/** In the words of the win box. @param {store.Game} game @param {number} [par] */
function figuresOf({ state }, par) {
  const box = copyOf("won-box");
  return Object.entries({ moves: state.moves, par, time: clockText(state.clock) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${one(`[data-figure="${name}"]`, box).previousElementSibling?.textContent} ${value}`)
    .join(" · ");
}

/**
 * The server's lines, from game/records/sharing.py, with the par if only this browser has found it.
 * Until the server has the win, they are what the box shows. @param {Table["state"]} state
 */
function linesOf({ game, served, advice }) {
  if (game.state.outcome !== "won") return [say("shareDeal")];
  const streak = one("#box .crowned")?.lastChild?.textContent?.trim();
  const [told, ...rest] = served?.data.shareText?.split("\n") ?? ["", streak];
  return [told && !advice?.par ? told : figuresOf(game, advice?.par), ...rest].filter(Boolean);
}

/** @param {Table} table */
export function share(table) {
  const { game, served } = table.state;
  const text = [`${siteName} · ${titleOf(game)}`, ...linesOf(table.state)].join("\n");
  return handOut(table, text, served?.data.shareUrl ?? game.url);
}

/** @param {Table} table @param {string} text @param {string} path */
export async function handOut(table, text, path) {
  const url = new URL(path, location.href).href;
  const outcome = await send(text, url);
  const warning = one("[data-localhost]")?.textContent;
  if (outcome === "shared" && warning) table.change({ message: { text: warning } });
  if (outcome === "copied") table.change({ message: { text: `${say("copied")} ${warning ?? ""}`.trim() } });
  if (outcome === "closed" || outcome === "failed") table.change({ sheet: { name: "share", text: `${text}\n${url}` } });
}

/** The table deals again at once, so this is a notice on the next game. @param {store.Game} [game] */
function tellOfGivenUp(game) {
  if (game?.state.outcome !== "given-up" || game.outbox.length || byId("box")) return;
  const isTimely = now() - (game.touched ?? 0) < JUST_NOW && board.dataset.version === "0";
  if (!(isTimely || game.rival) || byId("answered").dataset.game === game.id) return;
  fetchNotice("answered", { id: game.id });
}

export function watchGivingUp() {
  news.on("saved", ({ id }) => tellOfGivenUp(store.load(id)));
  // Giving up may have led to this page.
  const [latest] = store.all();
  if (latest && now() - (latest.touched ?? 0) < JUST_NOW) tellOfGivenUp(latest);
}
