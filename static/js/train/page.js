/** Train: the picture of today's puzzle, and the results that the page may not know of. */

import "../baseline.js";
import { serverTime } from "../daily/held.js";
import { ownDayAt } from "../daily/midnight.js";
import { byId, every, madeAt } from "../dom.js";
import { drawMiniature } from "../miniature.js";
import { movesAt, seedOf } from "./level.js";
import { currentLevel, hearLevel, send, waitingPuzzles } from "./results.js";

const [daily, shown] = [byId("daily-puzzle"), byId("level")];
/** @type {Record<number, string>} */
const goals = JSON.parse(byId("goals").textContent);

function draw() {
  const level = currentLevel();
  shown.textContent = `${level}`;
  byId("goal").textContent = goals[movesAt(level)];
  for (const [at, step] of every("#ladder i").entries()) step.classList.toggle("reached", at < level);
}

function drawDaily() {
  const isCopy = "kept" in document.documentElement.dataset;
  const seed = isCopy ? seedOf(ownDayAt(serverTime())) : Number(daily.dataset.seed);
  const isCurrent = seed === Number(daily.dataset.seed);
  const isSolved = waitingPuzzles().some((each) => each.seed === seed && each.solved);
  daily.dataset.solved = `${isSolved || (isCurrent && daily.dataset.solved === "true")}`;
  if (isCurrent) drawMiniature(byId("picture"), daily.dataset.position ?? "");
}

hearLevel(Number(shown.dataset.level), madeAt);
draw();
drawDaily();
send().then(draw);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
