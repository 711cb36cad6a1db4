/**
 * Starts the table of a puzzle, and goes from one to the next. The page has made its puzzle, unless
 * it is the copy that stands in for them all with no connection.
 *
 * @import { Table } from "../table/state.js"
 * @import { Exercise } from "./trainer.js"
 * @typedef {{moves: number, seed: number, position: string, isTried?: boolean}} Puzzle
 */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { serverTime } from "../daily/held.js";
import { ownDayAt } from "../daily/midnight.js";
import { madeAt } from "../dom.js";
import { leaveToServer } from "../offline/addresses.js";
import { handOut } from "../results/table.js";
import { EXACT } from "../solver/searches.js";
import * as storage from "../sync/storage.js";
import { board, byId, focus, main, reveal, settings, siteName } from "../table/dom.js";
import { holdSettings, lessonGame } from "../table/lessons.js";
import { start } from "../table/start.js";
import { say, sayCount } from "../table/words.js";
import { DAILY_MOVES, movesAt, randomSeed, seedOf } from "./level.js";
import { currentLevel, hearLevel, note, send, waitingPuzzles } from "./results.js";
import { ask, Trainer } from "./trainer.js";

const SQUARES = { right: "🟩", wrong: "🟥", help: "🟦" };
const TODAYS = "freecell.squares"; // how today's puzzle went, to share it later

/** @type {Puzzle & {level: number}} */
const served = JSON.parse(byId("task").textContent);
const today = () => ("kept" in settings ? ownDayAt(serverTime()) : (main.dataset.today ?? ""));

/** @param {number} moves @param {number} seed @returns {Promise<Puzzle>} */
const make = async (moves, seed) => ({ moves, seed, position: (await ask(`puzzle ${moves} ${seed}`)).position ?? "" });

const makeNext = () => make(movesAt(currentLevel()), randomSeed());

function makeFromAddress() {
  const [, , first, second] = location.pathname.split("/");
  if (first === "today") return make(DAILY_MOVES, seedOf(today()));
  return first ? make(Number(first), Number(second)) : makeNext();
}

/** @param {Puzzle} puzzle */
const gameOf = ({ moves, seed, position }) =>
  lessonGame(`/puzzles/${moves}/${seed}/`, sayCount("goal", moves, { count: moves }), position);

/** @param {Puzzle} puzzle */
const isTodays = ({ moves, seed }) => moves === DAILY_MOVES && seed === seedOf(today());

/** @param {Puzzle} puzzle */
function drawKind(puzzle) {
  byId("kind").textContent = isTodays(puzzle) ? say("todaysPuzzle") : say("level", { level: currentLevel() });
  board.dataset.goal = `${puzzle.moves}`;
}

/** Returns the change of level, in words. @param {Puzzle} puzzle @param {boolean} solved */
function report(puzzle, solved) {
  const [{ moves, seed, isTried = false }, before] = [puzzle, currentLevel()];
  note({ moves, seed, first_try: solved && !isTried, solved, isRepeat: isTried });
  puzzle.isTried = true;
  drawKind(puzzle);
  const level = currentLevel();
  return level === before ? "" : say(level > before ? "levelUp" : "levelDown", { level });
}

/** @param {Puzzle} puzzle @returns {Exercise & {squares: () => string}} */
function exerciseOf(puzzle) {
  /** @type {(keyof typeof SQUARES)[]} How each move has gone. */
  const marks = Array(puzzle.moves).fill("right");
  const isKnown = puzzle.isTried; // so its squares would claim too much
  let squares = (isTodays(puzzle) && storage.read(TODAYS)?.[puzzle.seed]) || "";
  return {
    most: puzzle.moves,
    isAtStake: () => !puzzle.isTried,
    wrong: say("tooSlow"),
    prompt: (depth) => sayCount(depth ? "right" : "task", puzzle.moves - depth, { count: puzzle.moves - depth }),
    judge: (position, depth) => ask(`exact ${puzzle.moves - depth} ${EXACT} position ${position}`, position),
    miss(kind, depth) {
      if (marks[depth] !== "help") marks[depth] = kind;
      return puzzle.isTried ? "" : report(puzzle, false);
    },
    finish(isOwn) {
      if (!isKnown) squares = marks.map((mark) => SQUARES[mark]).join("");
      if (isTodays(puzzle)) storage.write(TODAYS, { [puzzle.seed]: squares });
      return isOwn ? `${puzzle.isTried ? "" : say("firstTry")} ${report(puzzle, true)}`.trim() : "";
    },
    squares: () => squares,
  };
}

/** @param {Table} table @param {Puzzle} puzzle */
function teach(table, puzzle) {
  puzzle.isTried ||= waitingPuzzles().some(({ moves, seed }) => moves === puzzle.moves && seed === puzzle.seed);
  const exercise = exerciseOf(puzzle);
  const share = () => {
    const { title, url } = table.state.game;
    const lines = [`${siteName} · ${title}`, say("sharePuzzle"), exercise.squares()];
    handOut(table, lines.filter(Boolean).join("\n"), url);
  };
  const next = () =>
    makeNext().then(
      (made) => lay(table, made),
      () => location.assign("/puzzles/"),
    );
  table.teacher = new Trainer(table, exercise, { new: next, restart: () => lay(table, puzzle), share });
  drawKind(puzzle);
}

/** @param {Table} table @param {Puzzle} puzzle */
function lay(table, puzzle) {
  table.teacher = undefined;
  table.change({ game: gameOf(puzzle), step: { kind: "dealt", shifts: [] }, message: { text: "" } });
  teach(table, puzzle);
  focus(byId("title"));
  table.change({ announcement: { text: byId("lesson-text").textContent } });
}

/** @param {Puzzle} puzzle */
function begin(puzzle) {
  teach(start(gameOf(puzzle)), puzzle);
  reveal();
  send().then(
    () => board.dataset.version === "0" && location.pathname.includes(`/${puzzle.seed}/`) && drawKind(puzzle),
  );
}

holdSettings();
hearLevel(served.level, madeAt);
document.documentElement.toggleAttribute("data-offline", "kept" in settings);
if (served.position) begin(served);
else makeFromAddress().then(begin, leaveToServer);
