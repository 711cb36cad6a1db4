/**
 * Making games, and asking things of them.
 *
 * @import { Position } from "../engine/packing.js"
 * @import { Game } from "../sync/store.js"
 */

import { begin, rewind } from "../engine/history.js";
import { cellsOf, unpack } from "../engine/packing.js";
import { deal, IMPOSSIBLE } from "../engine/rules.js";
import { isOpen, newId } from "../sync/store.js";

/** @type {WeakMap<Game["state"], Position>} */
const unpacked = new WeakMap();

/** It is shared, so it must not be changed. @param {Pick<Game, "state">} game */
export function positionOf({ state }) {
  const position = unpacked.get(state) ?? unpack(state.position);
  unpacked.set(state, position);
  return position;
}

/** NaN in practice. @param {Game} game */
export const dealOf = (game) => Number(game.start.match(/^(?:deal|race|day:[\d-]+):(\d+)/)?.[1]);

/** @param {Game} game */
export const cellCountOf = (game) => cellsOf(positionOf(game)).length;

/** How many moves lead to its position. @param {Game} game */
export const depthOf = ({ state }) => state.done.split(" ").length - 1;

/** Names the game as it stands, as `Game.mark` does on the server. @param {Game} game */
export const markOf = (game) => `${game.id}.${game.state.version}`;

/** Equal for two games that look the same on the table. @param {Game} game */
export const lookOf = ({ state }) => state.version + state.position + state.outcome;

/** @param {Game} game */
export const isInPlay = (game) => isOpen(game) && game.state.version > 0;

/** Not a daily deal, practice, strict play or a race. @param {Game} game */
export const isOrdinary = (game) => game.start.startsWith("deal:");

/** @param {Game} game */
export const isDaily = (game) => game.start.startsWith("day:");

/** Strict play, or a race. @param {Game} game */
export const hasOwnTable = (game) => /^(strict|race)/.test(game.start);

/** Whether giving it up would be a loss. @param {Game} game */
export const isAtStake = (game) =>
  isInPlay(game) && !game.leftover && dealOf(game) > 0 && !IMPOSSIBLE.includes(dealOf(game));

/** A game of a numbered deal, not yet begun. @param {number} number @returns {Game} */
export function numberedGame(number, cells = 4) {
  const query = cells < 4 ? `?cells=${cells}` : "";
  return {
    id: newId(),
    start: `deal:${number}:${cells}`,
    url: `/deal/${number}/${query}`,
    next: `/new/${query && `${query}&once=1`}`,
    state: begin(deal(number, cells)),
    outbox: [],
  };
}

/** A game from the same start, not yet begun. @param {Game} game @returns {Game} */
export function again({ start, url, next, title, rival, state }) {
  return { id: newId(), start, url, next, title, rival, state: rewind(state), outbox: [] };
}
