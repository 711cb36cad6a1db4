/**
 * The events that the server has acknowledged, kept in case it loses them. They lie apart from the
 * stored games, which every move reads. The format is in docs/sync.md.
 *
 * @typedef {import("./store.js").Game} Game
 * @typedef {{id: string, start: string, rival?: string, lines: string[]}} Log
 */

import * as storage from "./storage.js";

export const PREFIX = "freecell.log.";

/** @param {string} line */
const idOf = (line) => line.split(" ")[0];
/** @param {string} line */
const isHint = (line) => line.split(" ")[1] === "hint";
/** When the last of the lines happened, by the server's clock. @param {string[]} lines */
export const endOf = (lines) => lines.reduce((time, line) => time + Number(line.split(" ")[2]), 0);
/** @param {string[]} lines */
export const versionOf = (lines) => lines.filter((line) => !isHint(line)).length;
/** The id of the event that made the lines' version. @param {string[]} lines */
export const lastOf = (lines) => idOf(lines.findLast((line) => !isHint(line)) ?? "");

/** @param {string} name @returns {Log | undefined} */
export function load(name) {
  const log = storage.read(PREFIX + name);
  const isSound = storage.attempt(() => /^[\w-]{1,32}$/.test(log.id) && log.start && endOf(log.lines) > 0);
  return isSound && /^[\w-]{0,32}$/.test(lastOf(log.lines)) ? log : undefined;
}

/** @param {string} name */
export const remove = (name) => storage.remove(PREFIX + name);

/** @param {Pick<Game, "id" | "start" | "rival">} game @param {string[]} lines */
const save = ({ id, start, rival }, lines) => storage.write(PREFIX + id, { id, start, rival, lines });

/** The lines that lead to a version, or none if some are missing. @param {string} id @param {number} version */
export function upTo(id, version) {
  let count = 0;
  const lines = (load(id)?.lines ?? []).filter((line) => {
    count += Number(!isHint(line));
    return count <= version;
  });
  return count < version ? [] : lines;
}

/**
 * Add events that the server has just acknowledged.
 * @param {Game} game @param {number} version The one that they build on.
 * @param {import("../engine/history.js").Event[]} events
 * @param {number} ahead How far the server's clock is ahead of ours.
 */
export function extend(game, version, events, ahead) {
  const known = new Set(load(game.id)?.lines.map(idOf));
  const lines = upTo(game.id, version);
  if (versionOf(lines) < version || events.every(({ id }) => known.has(id))) return;
  let time = endOf(lines);
  for (const { id, kind, move, steps, at, clock, auto } of events) {
    const [detail, wait] = [move ?? steps, Math.max(at + ahead - time, 0)];
    const action = kind === "move" ? move : detail ? `${kind}:${detail}` : kind;
    lines.push(`${id} ${action} ${wait} ${clock ?? "-"}${auto ? "" : " hand"}`);
    time += wait;
  }
  save(game, lines);
}

/** Take the server's log of a game. If ours has moves that it lacks, ours is kept under another name.
 * @param {Pick<Game, "id" | "start" | "rival">} game @param {string} [text] */
export function adopt(game, text) {
  if (!text) return;
  const [lines, ours] = [text.split(","), load(game.id)];
  const last = lastOf(ours?.lines ?? []);
  if (last && !lines.map(idOf).includes(last)) storage.write(`${PREFIX}${game.id}.${last}`, ours);
  save(game, lines);
}
