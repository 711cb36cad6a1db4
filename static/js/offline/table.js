/**
 * Starts the table that the service worker shows in the server's place. It chooses the game as
 * game/views/tables.py would, from the address, the store, and what the page was told by the server.
 *
 * @typedef {import("../sync/store.js").Game} Game
 */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { wonDays } from "../daily/crowns.js";
import * as held from "../daily/held.js";
import { dayOf } from "../daily/dates.js";
import { fromStock, isAny, keepChoice, nextChoice } from "../deals/choice.js";
import { begin } from "../engine/history.js";
import { randomDeal } from "../engine/rules.js";
import { race, wasAtTable } from "../races/rules.js";
import { isOffline } from "../dom.js";
import { flush } from "../sync/outbox.js";
import * as logs from "../sync/logs.js";
import * as store from "../sync/store.js";
import { byId, reveal, settings } from "../table/dom.js";
import { hasOwnTable, numberedGame } from "../table/games.js";
import { start } from "../table/start.js";
import { playStrictly } from "../train/strict-rules.js";
import { tellVerdicts } from "../train/verdicts.js";
import { leaveToServer, readDealNumber, readPosition } from "./addresses.js";
import { toContinue } from "./continuing.js";

/** @type {{now: number, games: Game[], logs: Record<string, string>, deals: Record<string, number>, routes: Record<string, string>}} */
const known = JSON.parse(byId("shell").textContent ?? "");
const words = byId("shell-words").dataset;
const kept = Number(settings.kept ?? performance.timeOrigin);
const query = new URLSearchParams(location.search);
let message = "";

/** Bring the store up to what the server knew, wherever this browser knows nothing later. */
function learn() {
  const news = store.all().filter((game) => store.isNewerThan(game, kept));
  for (const game of store.all()) {
    const isListed = [...known.games, ...news].some(({ id }) => id === game.id);
    if (store.isOpen(game) && !isListed) store.remove(game.id); // it ended elsewhere
  }
  for (const game of known.games) {
    const copy = store.load(game.id);
    const isCurrent = copy && (copy.outbox.length || copy.state.version >= game.state.version);
    if (isCurrent || logs.versionOf(logs.load(game.id)?.lines ?? []) > game.state.version) continue;
    // The server's time of the last move becomes this device's, by which the others are ordered.
    store.save({ ...game, touched: (game.touched ?? 0) + kept - known.now, synced: kept });
    logs.adopt(game, known.logs[game.id]);
  }
}

/** @param {(game: Game) => boolean} test */
const unfinished = (test) => store.all().find((game) => store.isOpen(game) && test(game));

/** The player's game from a start, or else the fresh one. @param {Game} fresh @returns {Game} */
function open(fresh) {
  const named = store.load(query.get("game") ?? "");
  if (named?.start === fresh.start && named.state.outcome !== "given-up") return named;
  const rival = query.get("challenge")?.match(/^[\w-]{1,32}$/)?.[0];
  return unfinished((game) => game.start === fresh.start) ?? { ...fresh, rival };
}

const anyDeal = () => open(numberedGame(randomDeal()));

function resume() {
  const [games, today] = [store.all().filter(store.isOpen), held.today(known.now)];
  return toContinue(games, today, wonDays().includes(today)) ?? (games.length ? daily("") : undefined) ?? newDeal();
}

/** What an address of `/new/` asks for, as game/views/choosing.py reads it. */
function choiceAskedFor() {
  const usual = nextChoice();
  const cells = Number(query.get("cells")?.match(/^\s*[0-4]\s*$/) ?? 4);
  const difficulty = Number(query.get("difficulty")?.match(/^\s*[1-5]\s*$/) ?? 0);
  return query.has("difficulty") || (query.has("cells") && cells !== usual.cells)
    ? { cells, difficulty, dealt: 0, isChosen: true }
    : usual;
}

async function newDeal() {
  const choice = choiceAskedFor();
  const finding = () => import("../solver/finding.js").then(({ findDeal }) => findDeal(choice));
  const dealt = isAny(choice) ? randomDeal() : (fromStock(choice) ?? (await finding().catch(() => undefined)));
  if (!query.has("once")) keepChoice({ ...choice, dealt: dealt ?? 0 });
  if (!dealt) message = words.ordinary ?? "";
  return dealt ? open(numberedGame(dealt, choice.cells)) : anyDeal();
}

/** @param {string} typed */
function numbered(typed) {
  const [number, cells] = [readDealNumber(typed || (query.get("number") ?? "")), query.get("cells")?.trim() || "4"];
  if (number) return /^[0-4]$/.test(cells) ? open(numberedGame(number, Number(cells))) : undefined;
  message = words.noSuchDeal ?? "";
  return resume();
}

/** @param {string} date */
function daily(date) {
  const today = held.today(known.now);
  const day = date || today;
  const begun = unfinished((game) => dayOf(game) === day); // it keeps its deal, though the day may have another by now
  const won = store.all().findLast((game) => dayOf(game) === day && game.state.outcome === "won" && !game.leftover);
  const isForTable = query.has("again") || query.has("game") || (begun && !query.has("result"));
  if (won && !isForTable) return won;
  if (begun) return open(begun);
  const number = day <= today && (known.deals[day] ?? held.dealOf(day)?.deal);
  return number ? open({ ...numberedGame(number), start: `day:${day}:${number}`, url: `/daily/${day}/` }) : undefined;
}

/** @param {string} word */
function practice(word) {
  const position = readPosition(word);
  const address = { start: `board:${word}`, url: `/practice/${word}/`, next: "/new/" };
  const fresh = position && { ...address, id: store.newId(), state: begin(position), outbox: [] };
  return fresh && (query.has("again") ? fresh : open(fresh));
}

/** Only one that this browser has begun, or was at the table of. @param {string} number */
function ofRace(number) {
  const start = `race:${number}:4`;
  const fresh = { ...numberedGame(Number(number)), start, url: location.pathname };
  return store.all().find((game) => game.start === start) ?? (wasAtTable(start) ? fresh : undefined);
}

/** Only the server can deal the next. */
const strict = () => unfinished((game) => game.start.startsWith("strict:"));

/** With no server, a win's box stands in for its page. @param {string} id */
function result(id) {
  const game = store.load(id);
  return game?.state.outcome === "won" && !hasOwnTable(game) ? game : undefined;
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @type {Record<string, (detail: string) => Game | undefined | Promise<Game>>} */
const CHOICES = { play: resume, new: newDeal, "choose-number": numbered, deal: numbered, daily, day: daily, practice, result, "races:table": ofRace, strict };

learn();
const route = Object.keys(CHOICES).find((name) => location.pathname.match(known.routes[name])) ?? "play";
const chosen = CHOICES[route](decode(location.pathname.match(known.routes[route])?.[1] ?? ""));
if (chosen instanceof Promise) chosen.then(show);
else show(chosen);

/** @param {Game | undefined} game */
function show(game) {
  if (!game) return leaveToServer();
  document.documentElement.toggleAttribute("data-offline", "kept" in settings);
  const table = start(game);
  if (game.start.startsWith("board:")) tellVerdicts(table);
  if (hasOwnTable(game)) standIn(table);
  reveal();
  if (game.rival && !game.state.version) message = words.answers ?? "";
  if (message) table.change({ message: { text: message, stays: true } });
}

/** For the table of strict play or of a race, which comes back with the server. @param {import("../table/state.js").Table} table */
function standIn(table) {
  const comeBack = () => flush().then(() => isOffline() || location.reload());
  if (table.state.game.start.startsWith("race:")) race(table, comeBack);
  else playStrictly(table, "");
  new MutationObserver(() => isOffline() || comeBack()).observe(document.documentElement, { attributeFilter: ["data-offline"] });
}
