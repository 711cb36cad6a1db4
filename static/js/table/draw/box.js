/**
 * The box that tells of a win or a dead end. It leaves the table in sight, so it is not modal.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { Memory } from "./table.js"
 */

import { isInStock } from "../../deals/choice.js";
import { isInOrder, nextAfter } from "../../deals/series.js";
import { clockText } from "../../writing.js";
import { board, byId, copyOf, every, focus, isTyping, one, restingPlace, settings } from "../dom.js";
import { dealOf, isAtStake, isDaily } from "../games.js";
import { isDeadEnd } from "../state.js";
import { say, sayCount } from "../words.js";
import { sound } from "./sounds.js";

/**
 * The page's copy of a box has every part that the box can have. This keeps those that the game calls for.
 * @param {string} kind @param {Game} game @param {number} [back]
 */
function makeBox(kind, game, back) {
  const box = one("#box", copyOf(`${kind}-box`));
  const { moves, clock, done } = game.state;
  const [next, inOrder] = [nextAfter(game), isInOrder(game)];
  const sharesFirst = kind === "won" && isDaily(game);
  const needs = {
    ...{ "share-first": sharesFirst, "share-aside": !sharesFirst, "new-first": !inOrder && !sharesFirst },
    ...{ par: dealOf(game), "way-back": back, "no-way-back": back === 0, undo: done },
    ...{
      "in-order": inOrder,
      "new-aside": inOrder || sharesFirst,
      "next-aside": next && !inOrder && !isInStock(dealOf(game)),
      skipped: next?.skipped,
    },
    ...{ "ordinary-at-stake": isAtStake(game) && !isDaily(game), "daily-at-stake": isAtStake(game) && isDaily(game) },
  };
  for (const [name, isMet] of Object.entries(needs)) {
    if (!isMet) for (const part of every(`[data-needs="${name}"]`, box)) part.remove();
  }
  one('[data-figure="moves"]', box)?.replaceChildren(`${moves}`);
  one('[data-figure="time"]', box)?.replaceChildren(clockText(clock));
  one("#box-next span", box)?.replaceChildren(say("next", { number: next?.deal }));
  one("#box-skipped", box)?.replaceChildren(say("skipped", { number: next?.skipped }));
  one("[data-steps]", box)?.replaceChildren(sayCount("goBack", back ?? 0, { steps: back }));
  one("[data-steps]", box)?.setAttribute("data-steps", `${back}`);
  return box;
}

/**
 * Show the page's own copy of a box. The server's fuller one is morphed over it.
 * @param {Memory} memory @param {string} kind @param {Game} game @param {number} delay
 */
export function openBox(memory, kind, game, delay) {
  board.append(makeBox(kind, game));
  byId("box").style.setProperty("--wait", `${delay}ms`);
  greetBox(memory);
  if (kind === "won" && game.start.startsWith("day:")) {
    import("../../offline/crown.js").then(
      ({ showCrown }) => byId("box") && showCrown(byId("box"), game),
      () => {},
    );
  }
}

/**
 * Open "No way to win", or add the way back to the box that is open.
 * @param {Memory} memory @param {string} kind @param {Game} game @param {{back?: number, isAnswer: boolean}} advice
 */
export function showDeadEnd(memory, kind, game, { back, isAnswer }) {
  const box = makeBox(kind, game, back);
  // Felix points to the way back, and need not wait for the server to find it.
  if (back === 0 || !game.state.done) one("[data-pose]", box)?.remove();
  one("[data-pose]", box)?.removeAttribute("data-early");
  const showing = byId("box");
  if (!showing) board.append(box);
  else if (back !== undefined) addNewParts(showing, box);
  greetBox(memory, isAnswer);
}

/** The buttons that are showing stay, since one may have the focus, or be half pressed. @param {HTMLElement} showing @param {HTMLElement} box */
function addNewParts(showing, box) {
  byId("box-lesser").before(...every(":scope > [data-needs]", box).filter((part) => !byId(part.id)));
  one("[data-pose]", showing)?.remove();
  showing.append(...every("[data-pose]", box));
}

/** @param {Memory} memory */
export function closeBox(memory) {
  if (!byId("box") && !memory.told.size) return;
  const hadFocus = byId("box")?.contains(document.activeElement);
  byId("box")?.remove();
  memory.told.clear();
  byId("news").replaceChildren();
  if (hadFocus) focus(memory.beforeBox?.isConnected ? memory.beforeBox : restingPlace());
}

/** @param {Element} part */
const sentenceOf = (part) =>
  part.textContent
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\p{L}\d]$/u, "$&.");

/** What a screen reader says of a box, and how to go on from it. @param {HTMLElement} box */
function sentencesOf(box) {
  const parts = every("#box-title, p#box-text, [data-announce]", box).map(sentenceOf);
  const steps = one("[data-steps]", box);
  if (steps) return [...parts, sentenceOf(steps), say(isTyping() ? "wayBackTyped" : "wayBack")];
  const isOver = !box.matches(".dead-end");
  return isOver && isTyping() ? [...parts, say("dealAgain")] : parts;
}

/**
 * Read out what is new in the box, if there is one, and bring the focus and Felix to it.
 * @param {Memory} memory @param {boolean} [isAnswer] The player asked for it, so all of it is read.
 */
export function greetBox(memory, isAnswer = false) {
  const box = /** @type {HTMLDialogElement} */ (byId("box"));
  if (!box) return closeBox(memory);
  const isFresh = !memory.told.size;
  // A player who can still move is not pulled away from the cards.
  if (isAnswer || (isFresh && box.dataset.box !== "lost")) {
    if (!box.contains(document.activeElement)) memory.beforeBox = document.activeElement;
    focus(one("a, button", box));
  }
  const texts = sentencesOf(box).filter((text) => isAnswer || !memory.told.has(text));
  for (const text of texts) memory.told.add(text);
  // A screen reader says the box's title as the focus comes in, unless a sheet has just closed.
  const isTitleHeard = box.contains(document.activeElement) && box.dataset.box !== "given-up";
  const news = texts.filter((text) => !isTitleHeard || text !== sentenceOf(byId("box-title")));
  // Added to what is there, so that the server's part does not cut the first part short, and after the move's words.
  // A screen reader passes over the very text that it has just said, so every other part ends differently.
  const textContent = news.join(" ") + (byId("news").children.length % 2 ? "\u00a0" : " ");
  const part = Object.assign(document.createElement("div"), { textContent });
  if (news.length) setTimeout(() => memory.told.size && byId("news").append(part), 100);
  if (isFresh && isDeadEnd(box.dataset.box)) sound("stuck");
  if (settings.felix === "on") import("../../felix.js").then(({ greet }) => greet(box)).catch(() => {});
}
