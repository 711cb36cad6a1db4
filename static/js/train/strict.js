/** Starts the table of strict play. */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { on } from "../sync/news.js";
import { byId } from "../table/dom.js";
import { onGivenUp, startOwn } from "../table/own-table.js";
import { playStrictly } from "./strict-rules.js";

const streak = byId("kind").textContent;
const table = startOwn();
const { id: ownId, url } = table.state.game;

playStrictly(table, streak);
onGivenUp(({ id, state }) => state.done && location.replace(`/games/${id}/review/`));
// The server's game may have other cells than this page.
on("refused", ({ id, game }) => id === ownId && game.id !== id && location.replace(url));
