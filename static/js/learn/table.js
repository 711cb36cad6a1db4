/**
 * Starts the table of the lessons, and goes from one to the next. Their games are never sent.
 *
 * @import { Game } from "../sync/store.js"
 * @import { Lesson } from "./teacher.js"
 */

import "../table/main.js"; // so that the build keeps all that both need in one file
import { unpack } from "../engine/packing.js";
import * as storage from "../sync/storage.js";
import { byId, cardButton, every, focus, main, reveal } from "../table/dom.js";
import { holdSettings, lessonGame } from "../table/lessons.js";
import { start } from "../table/start.js";
import { createTeacher } from "./teacher.js";

const REACHED = "freecell.lesson";

/** @type {Lesson[]} */
const lessons = JSON.parse(byId("lessons").textContent);
const spareCards = Object.assign(document.createElement("div"), { hidden: true });

const servedTitle = document.title;

/** It keeps its address and title, since a search engine lists what the script leaves. @param {number} number */
const isFrontPage = (number) => number === 1 && !location.search;

/** Put away the cards that a lesson does not use, and make its game. @param {number} number From 1. @returns {Game} */
function prepare(number) {
  const { title, position: packed, steps } = lessons[number - 1];
  const position = unpack(packed);
  const used = new Set(Object.values(position.piles).flat());
  for (const card of Array(52).keys()) {
    if (used.has(card)) continue;
    cardButton(card).removeAttribute("data-pile");
    spareCards.append(cardButton(card));
  }
  main.classList.toggle("guided", steps.length > 0);
  const url = isFrontPage(number) ? location.pathname : `/learn/?lesson=${number}`;
  const [game, left] = [lessonGame(url, title, packed), storage.read(REACHED)];
  return left?.number === number ? { ...game, state: left.state } : game;
}

/** Keep the lesson that was reached, as it stands. @param {Game} game */
function remember({ state }) {
  if (state.outcome === "open") storage.write(REACHED, { number: current, state });
  else storage.remove(REACHED);
}

/** The lesson that the address names, or else the one that was left. */
function firstLesson() {
  const wanted = Number(new URLSearchParams(location.search).get("lesson") ?? storage.read(REACHED)?.number);
  return lessons[wanted - 1] ? wanted : 1;
}

holdSettings();
document.body.append(spareCards);
let current = firstLesson();
const table = start(prepare(current));
if (isFrontPage(current)) document.title = servedTitle;
const teach = () => {
  table.teacher = createTeacher(table, lessons[current - 1], remember);
  table.teacher.watch(table.state);
};
teach();
reveal();

for (const button of every("[data-lesson]")) {
  button.addEventListener("click", () => {
    table.teacher = undefined;
    table.change({ game: prepare(++current), step: { kind: "dealt", shifts: [] }, message: { text: "" } });
    teach();
    focus(byId(lessons[current - 1].steps.length ? "lesson-name" : "title"));
  });
}
