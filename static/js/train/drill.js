/**
 * Starts the table of a drill.
 *
 * @import { Exercise } from "./trainer.js"
 */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { GLANCE, QUICK, THOROUGH } from "../solver/searches.js";
import { byId, reveal } from "../table/dom.js";
import { holdSettings, lessonGame } from "../table/lessons.js";
import { start } from "../table/start.js";
import { say } from "../table/words.js";
import { keepTrail } from "../trail.js";
import { note, send } from "./results.js";
import { ask, Trainer } from "./trainer.js";

const MOST_MOVES = 8;
const BRIEF = 4 * GLANCE; // for each legal move. If one is too hard to decide, play goes on.

/** @type {{deal: number, position: string, isMissed: boolean}} It was missed, and has not come back yet. */
const { isMissed, ...drill } = JSON.parse(byId("task").textContent);
const title = byId("title").textContent;
const freshGame = () => lessonGame(location.pathname, title, drill.position);
let hasMissed = isMissed;

/** @type {Exercise} */
const exercise = {
  most: Number.POSITIVE_INFINITY,
  isAtStake: () => !hasMissed,
  wrong: say("loses"),
  prompt: (depth) => (depth ? say("stillWins") : say("drillTask", { number: drill.deal })),
  judge: (position) => ask(`solve ${THOROUGH} position ${position}`, position),
  guide: async (position) => (await ask(`short ${QUICK} ${THOROUGH} position ${position}`, position)).line,
  async ending(position, depth) {
    const { verdict } = await ask(`risk ${BRIEF} position ${position}`);
    if (verdict === "winnable") return say("outOfDanger");
    return depth < MOST_MOVES ? undefined : say("heldOut");
  },
  miss() {
    if (!hasMissed) note({ ...drill, passed: false });
    hasMissed = true;
    return "";
  },
  finish() {
    if (!hasMissed) note({ ...drill, passed: true });
    return say(hasMissed ? "comesBack" : "wellPlayed");
  },
};

const next = () => send().then(() => location.assign(`/drills/?after=${drill.position}`));

function teach() {
  table.teacher = new Trainer(table, exercise, { new: next, restart });
}

function restart() {
  table.change({ game: freshGame(), step: { kind: "dealt", shifts: [] }, message: { text: "" } });
  teach();
  table.change({ announcement: { text: exercise.prompt(0) } });
}

holdSettings();
const table = start(freshGame());
teach();
reveal();
// Its cards are not all home, but the next page should not lead back to it.
addEventListener("pagehide", () => table.teacher instanceof Trainer && table.teacher.isDone && keepTrail({}));
