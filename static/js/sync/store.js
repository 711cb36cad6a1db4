/**
 * The games that this browser knows, each with its outbox. One key for each game, so that a
 * damaged one costs only itself. The format is in docs/sync.md; every later release
 * must go on reading it.
 *
 * @typedef {import("../engine/history.js").State} State
 * @typedef {import("../engine/history.js").Event} Event
 * @typedef {object} Game
 * @property {string} id
 * @property {string} start The server's key for the start, such as `deal:1:4`.
 * @property {string} url
 * @property {string} next Where "New deal" leads.
 * @property {string} [title] A lesson's. Any other game's is made from its start.
 * @property {State} state With the outbox applied.
 * @property {Event[]} outbox Events that the server has not acknowledged.
 * @property {(Event & {version: number})[]} [hints] The same for hints, each with the version that it was given at.
 * @property {string} [origin] Its id at the server, if version 1.0.0 stored it under another. Nothing writes it.
 * @property {string} [rival] The token of the challenge that it answers.
 * @property {boolean} [byNext] Next led to it, which moves the player's series.
 * @property {boolean} [playsOn] "Keep playing" was chosen, and the game has not been winnable since.
 * @property {number} [winnableTo] The last depth at which it was winnable then, if that was known.
 * @property {boolean} [helped] It has had a hint, or been shown the way.
 * @property {boolean} [leftover] It was won elsewhere, and counts for nothing.
 * @property {number} [touched] When it was last played.
 * @property {number} [synced] When the server last told of it.
 */

import * as storage from "./storage.js";
import { now } from "./time.js";

const PREFIX = "freecell.game.";
const FORMAT = 1;
const WEEK = 7 * 864e5;
const POSITION = /^[\da-d]{4}\.[a-z-]{0,4}(\.[a-z]*){8}$/i;

export const newId = () =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12)))).replace(/[+/]/g, "_");

/** @param {Pick<Game, "state">} game */
export const isOpen = (game) => game.state.outcome === "open";

/** Puzzles and drills are lessons too. None is stored, and so none is sent. @param {Game} game */
export const isLesson = (game) => game.start.startsWith("lesson");

/** Whether a page made at that time may lack some of the game. @param {Game} game @param {number} time */
export const isNewerThan = (game, time) => game.outbox.length > 0 || (game.synced ?? 0) > time;

/** The version that the server has acknowledged. @param {Game} game */
export const baseOf = (game) => game.state.version - game.outbox.length;

/** The outbox, with the hints in their places. A game that the server has as over takes no more. @param {Game} game */
export function unsent(game) {
  if (!game.hints?.length || !(isOpen(game) || game.outbox.length)) return game.outbox;
  const events = game.outbox.map((event, at) => ({ ...event, version: baseOf(game) + at }));
  return [...game.hints, ...events].sort((a, b) => a.version - b.version);
}

/** @param {string} id @returns {Game | undefined} */
export function load(id) {
  return storage.attempt(() => {
    const game = storage.read(PREFIX + id);
    const { position, done, undone, version } = game.state;
    const sound = POSITION.test(position) && /^( \w+)*$/.test(done + undone) && /^\w+:/.test(game.start) && game.url[0] === "/";
    const isWhole = game.outbox.every(Boolean) && (game.hints ?? []).every(Boolean);
    return sound && isWhole && game.id === id && version >= game.outbox.length ? game : undefined;
  });
}

/**
 * Each stored game, with how many events it has to send. Reading them all takes longer than a frame
 * if there are hundreds, so that is done once, and then only for those that change.
 * @type {Map<string, {game: Game, waiting: number}> | undefined}
 */
let index;

function indexed() {
  if (index) return index;
  index = new Map();
  for (const id of storage.names(PREFIX)) note(id);
  return index;
}

/** @param {string} id */
function note(id) {
  const game = index && load(id);
  if (game) index?.set(id, { game, waiting: unsent(game).length });
  else index?.delete(id);
}

addEventListener("storage", ({ key }) => (key ? key.startsWith(PREFIX) && note(key.slice(PREFIX.length)) : (index = undefined)));
// A page that is frozen, as for the Back button, may miss what other pages store.
addEventListener("visibilitychange", () => (index = undefined), true);
addEventListener("pageshow", ({ persisted }) => persisted && (index = undefined), true);

/** @param {Game} game */
export function save(game) {
  if (isLesson(game)) return;
  storage.write(PREFIX + game.id, { ...game, format: FORMAT });
  note(game.id);
}

/** @param {string} id */
export function remove(id) {
  storage.remove(PREFIX + id);
  note(id);
}

/** Every game that has begun, the last played first. */
export const all = () => withUnbegun().filter((game) => game.state.version);

/** The same, and those that have only had hints. @returns {Game[]} */
export const withUnbegun = () =>
  Array.from(indexed().values(), ({ game }) => game).sort((a, b) => (b.touched ?? 0) - (a.touched ?? 0));

/** The events and hints of all the games that wait to be sent. */
export function countUnsent() {
  let count = 0;
  for (const { waiting } of indexed().values()) count += waiting;
  return count;
}

/** Whether some moves would be lost with the page, since storage would not take them. */
export const hasUnstoredMoves = () =>
  storage.unstoredKeys().some((key) => key.startsWith(PREFIX) && load(key.slice(PREFIX.length))?.outbox.length);

/** Forget the games that the server has, but for the latest, which a cached page may show. */
export function sweep() {
  const [sent, weekAgo] = [withUnbegun().filter((game) => !unsent(game).length), now() - WEEK];
  const over = sent.filter((game) => !isOpen(game));
  const spent = over.filter((game, place) => place >= 10 || (game.touched ?? 0) < weekAgo);
  const begun = sent.filter((game) => isOpen(game) && game.state.version);
  const unbegun = sent.filter((game) => !game.state.version);
  for (const game of [...spent, ...begun.slice(20), ...unbegun.slice(10)]) remove(game.id);
}

/** @param {(id: string) => void} listener Hears of changes that other tabs make. */
export function watch(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}

/** The game that a board from the server describes. @param {HTMLElement} board @returns {Game} */
export const fromBoard = (board) => ({
  ...JSON.parse(board.dataset.saved ?? ""),
  outbox: [],
  synced: Date.now(),
});
