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
import { board, byId, one, siteName } from "../table/dom.js";
import { fetchNotice } from "../table/libraries.js";
import { say, titleOf } from "../table/words.js";
import { send } from "./send.js";
import { textOf } from "./text.js";

const JUST_NOW = 10_000;

/** The server's text if it has given one, since it may know of games on other devices. @param {Table} table */
export async function share(table) {
  const { game, served, advice } = table.state;
  const isWon = game.state.outcome === "won";
  const isFirst = served ? !served.data.replay : undefined;
  const lines = served?.data.shareText ?? (isWon ? textOf(game, advice?.par, isFirst) : say("shareDeal"));
  const text = `${siteName} · ${titleOf(game)}\n${lines}`;
  const url = new URL(served?.data.shareUrl ?? game.url, location.href).href;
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
