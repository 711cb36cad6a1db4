/**
 * Felix's part in a puzzle or a drill: he has each move judged, takes back one that fails, and helps
 * when he is asked. Moves are judged in order and hold up no later one.
 *
 * @import { CheckedMove } from "../engine/rules.js"
 * @import { Verdict } from "../solver/answers.d.ts"
 * @import { Game } from "../sync/store.js"
 * @import { State, Table, Teacher } from "../table/state.js"
 * @import { Telling } from "./panel.js"
 *
 * @typedef {object} Exercise
 * @property {number} most The moves that may be made.
 * @property {(depth: number) => string} prompt What to do, after so many right moves.
 * @property {(position: string, depth: number) => Promise<{verdict: Verdict, line?: string}>} judge
 * @property {(position: string, depth: number) => Promise<string | undefined>} [guide] A line, if it is not the judge's.
 * @property {(position: string, depth: number) => Promise<string | undefined>} [ending] Why it is over, short of a win.
 * @property {() => boolean} isAtStake A miss would still cost something.
 * @property {string} wrong What to say of a move that fails.
 * @property {(kind: "wrong" | "help", depth: number) => string} miss After so many moves. Gives what follows from it, if anything.
 * @property {(isOwn: boolean) => string} finish Likewise at the end, which may have been shown.
 */

import { apply, readMove, writeMove } from "../engine/history.js";
import { check } from "../engine/rules.js";
import { inTurn, search } from "../solver/searches.js";
import { isOpen } from "../sync/store.js";
import { DOUBLE_TAP, whileThinking } from "../table/actions/help.js";
import { act, refuse } from "../table/actions/playing.js";
import { byId, cardButton, isReading } from "../table/dom.js";
import { sound } from "../table/draw/sounds.js";
import { depthOf, positionOf } from "../table/games.js";
import { describeMove, say, sayCount } from "../table/words.js";
import { drawPanel } from "./panel.js";
import { SENTENCES } from "./verdicts.js";

const TIME_TO_SEE = 450; // milliseconds for which a wrong move lies on the table

/** @param {string} request For the core. @param {string} [position] What it is about. */
export const ask = (request, position = "") => inTurn(() => search(request, { position }));

/** @param {(string | undefined | false)[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @implements {Teacher} */
export class Trainer {
  isGuiding = true;
  isDone = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Map<string, Promise<{verdict: Verdict, ending?: string}>>} By the steps that led there. */
  #weighed = new Map();
  #waiting = 0;
  #isTakingBack = false;
  #hasMissed = false;
  /** @type {"" | "nudge" | "solution"} The help that is showing. A solution goes on to the end. */
  #help = "";
  #nextMove = "";
  #warnedAt = 0;

  /** @param {Table} table @param {Exercise} exercise @param {Teacher["actions"]} actions */
  constructor(table, exercise, actions) {
    this.table = table;
    this.exercise = exercise;
    this.actions = {
      ...actions,
      nudge: () => this.#inTurn(() => this.#showHelp("nudge")),
      solution: () => this.#inTurn(() => this.#showHelp("solution")),
      step: () => !this.#waiting && act(table, "show-me", { move: this.#nextMove }),
      hint: () => this.#hint(),
      undo: () => this.#undo(),
      redo: () => refuse(table, { refusal: "NothingToRedo" }),
    };
    drawPanel({ text: exercise.prompt(0) });
  }

  /** The solver starts as the card takes off, and its verdict does not wait for the landing. @param {CheckedMove} move */
  allows(move) {
    const { game } = this.table.state;
    if (this.#isTakingBack || depthOf(game) >= this.exercise.most) return false;
    const played = apply(game.state, { kind: "move", move: writeMove(move), auto: true });
    if ("state" in played && played.state.outcome === "open" && !this.isDone) {
      const tellSoon = () => requestAnimationFrame(() => setTimeout(this.table.catchUp));
      this.#weigh({ ...game, state: played.state }).then(tellSoon, tellSoon);
    }
    return true;
  }

  /** @param {Game} game */
  #weigh(game) {
    const [{ exercise }, { position, done }, depth] = [this, game.state, depthOf(game)];
    const search = async () => {
      const { verdict } = await exercise.judge(position, depth);
      return { verdict, ending: verdict === "winnable" ? await exercise.ending?.(position, depth) : "" };
    };
    const found = this.#weighed.get(done) ?? search();
    this.#weighed.set(done, found);
    return found;
  }

  #hint() {
    if (!isOpen(this.table.state.game)) refuse(this.table, { refusal: "GameOver" });
    else if (this.isDone) this.table.change({ announcement: { text: byId("lesson-text").textContent } });
    else if (this.#acceptsCost()) this.#inTurn(() => this.#showHelp(this.#help ? "solution" : "nudge"));
  }

  /** While help would cost something, the first press only says so, and a quick second is a slip. */
  #acceptsCost() {
    if (!this.exercise.isAtStake()) return true;
    if (this.#warnedAt) return performance.now() - this.#warnedAt > DOUBLE_TAP;
    this.#warnedAt = performance.now();
    this.#tell({ text: this.exercise.prompt(depthOf(this.table.state.game)), advice: say("helpCost") });
    return false;
  }

  /** @param {State} state */
  watch({ game, step, announcement }) {
    const isPractice = this.isDone && isOpen(game);
    if (!step || !(isPractice || /move|show-me/.test(step.kind))) return;
    if (!isOpen(game)) return this.#win(game, announcement.text);
    this.table.change({ announcement: { text: "" } }); // it is said with its verdict
    this.#inTurn(() => (isPractice ? this.#practise(game, announcement.text) : this.#judge(game, announcement.text)));
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#waiting++;
    this.table.change({ isBusy: true });
    this.#queue = this.#queue
      .then(() => whileThinking(this.table, work()))
      .catch(() => this.#tell({ text: say("noSolver"), tone: "wrong" }))
      .then(() => this.table.change({ isBusy: --this.#waiting > 0 }));
  }

  /** Whether the game on the table has come by way of this one. @param {Game} game */
  #hasPassed({ id, state }) {
    const { game } = this.table.state;
    return game.id === id && !this.isDone && `${game.state.done} `.startsWith(`${state.done} `);
  }

  /** @param {Game} game @param {string} move In words. */
  async #judge(game, move) {
    const [{ exercise }, depth] = [this, depthOf(game)];
    const { verdict, ending } = await this.#weigh(game);
    if (!this.#hasPassed(game)) return;
    if (verdict !== "winnable") return this.#takeBack(game, verdict, move);
    if (ending) {
      this.isDone = true;
      this.#tell({ text: joined(ending, exercise.finish(true)), tone: "done", offers: ["new"] }, move);
    } else if (this.#help === "solution") {
      await this.#showHelp("solution", move);
    } else {
      this.#help = "";
      this.#tell({ text: exercise.prompt(depth), tone: "right", offers: this.#offers() }, move);
    }
  }

  /** Once it is over, a move is still judged, but it stands. @param {Game} game @param {string} move */
  async #practise(game, move) {
    const { verdict } = await this.exercise.judge(game.state.position, depthOf(game));
    if (this.table.state.game.state === game.state)
      this.#tell({ text: say(SENTENCES[verdict]), offers: ["new"] }, move);
  }

  /** @param {Game} game @param {Verdict} verdict @param {string} move */
  async #takeBack(game, verdict, move) {
    const isMiss = verdict === "lost";
    const text = isMiss ? joined(this.exercise.wrong, this.exercise.miss("wrong", depthOf(game) - 1)) : say("unproved");
    const typing = isMiss && !this.#hasMissed && isReading() && say("typeHint");
    this.#hasMissed ||= isMiss;
    this.#isTakingBack = true;
    this.#tell({ text, tone: "wrong", offers: this.#offers() }, move, typing);
    sound("refuse");
    await new Promise((resolve) => setTimeout(resolve, TIME_TO_SEE));
    this.#isTakingBack = false;
    if (this.#hasPassed(game)) this.#goBack(depthOf(game) - 1);
    if (this.#help === "solution") await this.#showHelp("solution");
  }

  /** The moves that are taken back cost nothing, and can't be redone. @param {number} depth */
  #goBack(depth) {
    const { game } = this.table.state;
    const back = apply(game.state, { kind: "go-back", steps: depthOf(game) - depth, auto: true });
    if ("refusal" in back) return;
    const state = { ...back.state, undone: "", moves: depth };
    this.table.change({ game: { ...game, state }, step: { kind: "undo", shifts: back.shifts } });
  }

  #undo() {
    const { game } = this.table.state;
    if (!isOpen(game) || !depthOf(game)) return refuse(this.table, { refusal: "NothingToUndo" });
    if (this.#isTakingBack) return false;
    this.#goBack(depthOf(game) - 1);
    if (this.#help === "solution" && !this.isDone) this.actions.solution();
    else if (!this.isDone) this.#tell({ text: this.exercise.prompt(depthOf(game) - 1), offers: this.#offers() });
    return true;
  }

  #offers() {
    return this.#hasMissed ? ["nudge", "solution"] : [];
  }

  /** @param {"nudge" | "solution"} help @param {string} [move] The one that led here, in words. */
  async #showHelp(help, move) {
    const [{ exercise, table }, { game }] = [this, this.table.state];
    const [{ position }, depth] = [game.state, depthOf(game)];
    const line = exercise.guide ? await exercise.guide(position, depth) : (await exercise.judge(position, depth)).line;
    const reason = line && help === "solution" ? await reasonFor(game, line) : "";
    if (table.state.game.state !== game.state || this.isDone) return;
    if (!line) return this.#tell({ text: say("tooHard"), offers: this.#offers() });
    const text = joined(!depth && exercise.prompt(0), exercise.miss("help", depth));
    [this.#help, this.#hasMissed, [this.#nextMove]] = [help, true, line.split(" ")];
    if (help === "solution") {
      table.change({ advice: { verdict: "winnable", hint: this.#nextMove, isAnswer: true }, held: null });
      const advice = joined(describeMove(positionOf(game), this.#nextMove), reason);
      this.#tell({ text, advice, offers: ["step"] }, move);
    } else {
      const card = firstCard(game, this.#nextMove);
      cardButton(card).dataset.hint = "source";
      this.#tell({ text, advice: say("nudge", { card }), offers: ["solution"] });
    }
  }

  /** @param {Game} game @param {string} move */
  #win(game, move) {
    const text = this.isDone ? "" : this.exercise.finish(game.state.outcome === "won");
    this.isDone = true;
    byId("box-outcome").textContent = text;
    drawPanel({ text, tone: "right", offers: ["new"] });
    this.table.change({ announcement: { text: joined(move, text) } });
  }

  /** Show it, and say it in one piece. @param {Telling} telling @param {string} [move] @param {string | false} [more] */
  #tell(telling, move, more) {
    if (this.table.teacher !== this) return;
    drawPanel(telling);
    const next = telling.tone === "done" && isReading() && say("dealAgain");
    this.table.change({ announcement: { text: joined(move, telling.text, telling.advice, more, next) } });
  }
}

/** The deepest card that a move carries. @param {Game} game @param {string} word */
function firstCard(game, word) {
  const position = positionOf(game);
  const move = check(position, readMove(word));
  return "refusal" in move ? 0 : position.piles[move.source].slice(-move.count)[0];
}

/** For a line's first move: the cards that it sends home, or else its aim. @param {Game} game @param {string} line */
async function reasonFor({ state }, line) {
  const played = apply(state, { kind: "move", move: line.split(" ")[0], auto: true });
  const count = "refusal" in played ? 0 : played.shifts.filter(({ target }) => target === "h").length;
  if (count > 1) return sayCount("sendsHome", count, { count });
  const { aim, card, column } = await ask(`reason position ${state.position};${line}`);
  return aim ? say(`aim-${aim}`, { card, column }) : "";
}
