/**
 * Felix's part in one lesson: he asks for a move, marks it, and takes no other.
 *
 * @import { Position } from "../engine/packing.js"
 * @import { CheckedMove } from "../engine/rules.js"
 * @import { State, Table, Teacher } from "../table/state.js"
 * @typedef {{card: string, to: string, text: string}} Task See game/learn/lessons.py.
 * @typedef {{title: string, name: string, position: string, steps: Task[], text: string}} Lesson
 */

import { writeMove } from "../engine/history.js";
import { CELLS, COLUMNS, fromCode } from "../engine/packing.js";
import { topOf } from "../engine/rules.js";
import { byId, every, focus, isReading, isTyping, setText } from "../table/dom.js";
import { positionOf } from "../table/games.js";
import { describeMove, say } from "../table/words.js";

/** Each move that does what a step asks: any empty cell will do. @param {Position} position @param {Task} step */
function movesFor({ piles }, { card: code, to }) {
  const card = fromCode(code);
  const source = Object.keys(piles).find((name) => piles[name].includes(card)) ?? "";
  /** @param {string[]} names */
  const empty = (names) => names.filter((name) => !piles[name].length);
  const places = { home: ["h"], cell: empty(CELLS), empty: empty(COLUMNS) };
  const targets = Reflect.get(places, to) ?? COLUMNS.filter((name) => topOf(piles[name]) === fromCode(to));
  const count = piles[source].length - piles[source].indexOf(card);
  return /** @type {CheckedMove[]} */ (targets.map((/** @type {string} */ target) => ({ source, target, count })));
}

/** @param {Table} table @param {Lesson} lesson @param {(game: State["game"]) => void} onStep @returns {Teacher} */
export function createTeacher(table, lesson, onStep) {
  const stepNow = () => lesson.steps[table.state.game.state.done.split(" ").length - 1];
  const wanted = () => (stepNow() ? movesFor(positionOf(table.state.game), stepNow()) : []);

  function remind() {
    const [move] = wanted();
    if (move) table.change({ advice: { verdict: "unknown", hint: writeMove(move), isAnswer: true }, held: null });
  }

  function repeat() {
    remind();
    table.change({ announcement: { text: byId("lesson-move").textContent } });
  }

  /** @param {CheckedMove} move */
  function allows(move) {
    const isAllowed = !stepNow() || wanted().map(writeMove).includes(writeMove(move));
    const text = `${byId("lesson").dataset.other} ${byId("lesson-move").textContent}`;
    if (!isAllowed) table.change({ message: { text, isRefusal: true } });
    return isAllowed;
  }

  /** @param {State} state */
  function watch({ game, step, announcement }) {
    const [move] = wanted();
    speak(lesson, stepNow(), move, positionOf(game));
    // A whole deal needs the room.
    byId("lesson").hidden = !lesson.steps.length && game.state.version > 0;
    onStep(game);
    // In one piece, so that it is heard in order. The first words of a page are read with the page.
    const said = [
      step?.shifts.length && announcement.text,
      step?.kind === "dealt" && isTyping() && `${lesson.name}.`,
      ...every("#lesson-text, #lesson-move").map((part) => part.textContent),
    ];
    if (step && step.kind !== "laid" && !byId("lesson").hidden)
      table.change({ announcement: { text: said.filter(Boolean).join(" ") } });
    remind();
  }

  const isGuiding = lesson.steps.length > 0;
  return { isGuiding, allows, watch, actions: isGuiding ? { hint: repeat, "show-me": repeat } : {} };
}

/** @param {Lesson} lesson @param {Task | undefined} step @param {CheckedMove | undefined} move @param {Position} position */
function speak({ name, steps, text }, step, move, position) {
  const isDone = steps.length > 0 && !step;
  const hasJustEnded = isDone && byId("next-lesson").hidden;
  setText(byId("lesson-name"), name);
  setText(byId("lesson-text"), isDone ? (byId("lesson").dataset.done ?? "") : (step?.text ?? text));
  const keys = move ? [move.source, move.target] : [];
  const typing = isReading() && byId("lesson").dataset.type?.replace("{}", keys.join(""));
  const instruction = move && [describeMove(position, writeMove(move)), typing].filter(Boolean).join(" ");
  setText(byId("lesson-move"), instruction ?? (isDone && isReading() ? say("nextLesson") : ""));
  for (const [at, key] of every("#lesson-keys kbd").entries()) key.textContent = keys[at]?.toUpperCase() ?? "";
  const shown = { "lesson-keys": move, "skip-lesson": step, "next-lesson": isDone, "felix-cheering": isDone };
  for (const [id, isShown] of Object.entries({ ...shown, "felix-asking": !isDone })) byId(id).hidden = !isShown;
  if (hasJustEnded) focus(byId("next-lesson"));
}
