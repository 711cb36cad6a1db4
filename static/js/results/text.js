/**
 * The shared text of a win, made with no server. game/records/sharing.py makes the same.
 *
 * @import { Game } from "../sync/store.js"
 */

import { runEndingOn, streakText, wonDays } from "../daily/crowns.js";
import { dayOf } from "../daily/dates.js";
import * as logs from "../sync/logs.js";
import { all, baseOf, unsent } from "../sync/store.js";
import { copyOf, one } from "../table/dom.js";
import { say } from "../table/words.js";
import { clockText } from "../writing.js";

const MOST_SQUARES = 10;
const SQUARES = ["🟩", "🟨", "🟦"];
const [STRAIGHT, UNDOING, HELPED] = SQUARES.keys();
/** @type {Record<string, number>} */
const MARKS = { undo: UNDOING, "go-back": HELPED, "show-me": HELPED };

/** A square for each of up to ten equal stretches. A hint marks the step that follows it. @param {string[]} kinds */
export function squaresOf(kinds) {
  const steps = kinds.flatMap((kind, at) => {
    if (kind === "hint") return [];
    return kinds[at - 1] === "hint" ? HELPED : (MARKS[kind] ?? STRAIGHT);
  });
  const count = Math.min(steps.length, MOST_SQUARES);
  /** @param {number} part */
  const startOf = (part) => Math.floor((part * steps.length) / count);
  const parts = Array.from({ length: count }, (_, part) => steps.slice(startOf(part), startOf(part + 1)));
  return parts.map((marks) => SQUARES[Math.max(...new Set(marks))]).join("");
}

/** The kinds of all the game's events, or none if this browser lacks some. @param {Game} game */
function kindsOf(game) {
  const acknowledged = logs.upTo(game.id, baseOf(game));
  if (logs.versionOf(acknowledged) < baseOf(game)) return [];
  return [...acknowledged.map((line) => line.split(/[ :]/)[1]), ...unsent(game).map(({ kind }) => kind)];
}

/** As far as this browser knows: it keeps only its latest games. @param {Game} game */
const isReplay = ({ id, start, touched = 0 }) =>
  all().some((other) => other.id !== id && other.start === start && !other.leftover && (other.touched ?? 0) < touched);

/** The lines that go between the title and the link. @param {Game} game @param {number} [par] */
export function textOf(game, par) {
  const [box, day] = [copyOf("won-box"), dayOf(game)];
  const figures = Object.entries({ moves: game.state.moves, par, time: clockText(game.state.clock) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${one(`[data-figure="${name}"]`, box).previousElementSibling?.textContent} ${value}`);
  const streak = day && !game.leftover && streakText(runEndingOn(wonDays().add(day), day));
  const replay = day && isReplay(game) && say("replay");
  return [figures.join(" · "), streak, replay, squaresOf(kindsOf(game))].filter(Boolean).join("\n");
}
