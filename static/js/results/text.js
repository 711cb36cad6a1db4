/**
 * The shared text of a win, made with no server. game/records/sharing.py makes the same.
 *
 * @import { Game } from "../sync/store.js"
 */

import { streakMadeOn, streakText } from "../daily/crowns.js";
import { dayOf } from "../daily/dates.js";
import * as logs from "../sync/logs.js";
import { baseOf, unsent, withUnbegun } from "../sync/store.js";
import { copyOf, one } from "../table/dom.js";
import { dealOf } from "../table/games.js";
import { say } from "../table/words.js";
import { clockText } from "../writing.js";

const MOST_SQUARES = 10;
const SQUARES = ["🟩", "🟨", "🟦"];
const [STRAIGHT, UNDOING, HELPED] = SQUARES.keys();
/** @type {Record<string, number>} */
const MARKS = { undo: UNDOING, "show-me": HELPED };

/** A square for each of up to ten equal stretches. A hint marks the step that follows it. @param {string[]} kinds */
export function squaresOf(kinds) {
  const steps = kinds.flatMap((kind, at) => {
    if (kind === "hint") return [];
    return kinds[at - 1] === "hint" ? HELPED : (MARKS[kind] ?? STRAIGHT);
  });
  const count = Math.min(steps.length, MOST_SQUARES);
  /** @param {number} part */
  const edgeOf = (part) => Math.floor((part * steps.length) / count);
  const parts = Array.from({ length: count }, (_, part) => steps.slice(edgeOf(part), edgeOf(part + 1)));
  return parts.map((marks) => SQUARES[Math.max(...new Set(marks))]).join("");
}

/** The kinds of all the game's events, with going back as so many undos. None if this browser lacks some. @param {Game} game */
function kindsOf(game) {
  const acknowledged = logs.upTo(game.id, baseOf(game));
  if (logs.versionOf(acknowledged) < baseOf(game)) return [];
  const events = [
    ...acknowledged.map((line) => line.split(/[ :]/).slice(1)),
    ...unsent(game).map((e) => [e.kind, e.steps]),
  ];
  return events.flatMap(([kind, steps]) => (kind === "go-back" ? Array(Number(steps)).fill("undo") : kind));
}

/** When its first move was made or its first hint taken. @param {Game} game */
function startOf(game) {
  const [first] = logs.load(game.id)?.lines ?? [];
  return first ? logs.endOf([first]) : (unsent(game)[0]?.at ?? game.touched ?? 0);
}

/** As game/play/attempts.py has it, but this browser keeps only its latest games. @param {Game} win */
const isReplay = (win) =>
  withUnbegun().some(
    (other) =>
      other.id !== win.id && dealOf(other) === dealOf(win) && !other.leftover && startOf(other) < (win.touched ?? 0),
  );

/**
 * The lines that go between the title and the link.
 * @param {Game} game @param {number} [par] @param {boolean} [isFirst] Whether it was a first attempt, if the server has said.
 */
export function textOf(game, par, isFirst = !isReplay(game)) {
  const [box, day] = [copyOf("won-box"), dayOf(game)];
  const figures = Object.entries({ moves: game.state.moves, par, time: clockText(game.state.clock) })
    .filter(([, value]) => value)
    .map(([name, value]) => `${one(`[data-figure="${name}"]`, box).previousElementSibling?.textContent} ${value}`);
  const streak = day && !game.leftover && streakText(streakMadeOn(day));
  const replay = dealOf(game) && !isFirst && say("replay");
  return [figures.join(" · "), streak, replay, squaresOf(kindsOf(game))].filter(Boolean).join("\n");
}
