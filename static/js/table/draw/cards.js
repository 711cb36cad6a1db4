/**
 * The cards: moving, held and dragged, with their sounds, and keeping the focus among them.
 *
 * @import { Position } from "../../engine/packing.js"
 * @import { Sound } from "../../sound.js"
 * @import { Game } from "../../sync/store.js"
 * @import { State, Step } from "../state.js"
 * @import { Memory } from "./table.js"
 */

import { CELLS, COLUMNS, cardOf, fromCode, SUITS, suitOf } from "../../engine/packing.js";
import { isLegal, pileNames, runLength, topOf } from "../../engine/rules.js";
import {
  board,
  byId,
  cardButton,
  clearMarks,
  copyOf,
  endOf,
  every,
  focus,
  homeButton,
  one,
  pileOf,
  setAttribute,
  settings,
} from "../dom.js";
import { positionOf } from "../games.js";
import { describeFoundation, say } from "../words.js";
import { animate, isCalm, land, pace } from "./motion.js";

// The script's own attributes, which the server knows nothing of.
const OURS = ["style", "aria-pressed", "data-drag", "data-target", "data-pending"];

export function keepOursOverSwaps() {
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => !OURS.includes(name);
}

/** Sounds are fetched only by those who want them. @param {Sound} name */
export function sound(name, delay = 0) {
  if (settings.sound !== "on") return;
  import("../../sound.js").then(({ play }) => setTimeout(play, delay, name)).catch(() => {});
}

/**
 * Put the cards where the game has them. Returns the milliseconds until a box should come.
 * @param {Game} game @param {Step} step @param {string} box @param {Memory} memory
 */
export function drawStep(game, { kind, shifts }, box, memory) {
  const layOut = () => {
    const restoreFocus = noteFocus();
    arrange(positionOf(game));
    restoreFocus();
  };
  wipe();
  if (kind === "laid" || kind === "dealt") {
    clearTimeout(memory.timers.finale);
    memory.timers.finale = 0;
    land();
    layOut();
    board.getAnimations(); // lets the last deal end, so that the stylesheet starts another
    one(".table").classList.toggle("dealing", !game.state.version);
    if (kind === "dealt") sound("deal");
    return 0;
  }
  const isBackwards = kind === "undo" || kind === "go-back";
  const groups = shifts.map(({ cards }) => cards.map(cardButton));
  const flying = animate(layOut, groups, { inTurn: !isBackwards, slowness: kind === "show-me" ? 2 : 1 });
  for (const [place, { target }] of shifts.slice(0, isBackwards ? 1 : 12).entries()) {
    sound(target === "h" ? "home" : "move", 90 * place);
  }
  if (kind === "move" && !box) focusCard(groups[0][0]);
  return shifts.length && box === "won" ? celebrate(flying, memory) : flying;
}

/** Put the server's own buttons in place, labelled as game/table/drawing.py labels them. @param {Position} position */
export function arrange(position) {
  // Find them all first: a card is out of the document between leaving and landing.
  const buttons = Array.from({ length: 52 }, (_, card) => cardButton(card));
  for (const name of CELLS) pileOf(name)?.toggleAttribute("hidden", !position.piles[name]);
  for (const name of pileNames(position)) {
    const cards = position.piles[name];
    const covered = cards.length - runLength(cards);
    const wanted = cards.map((card, at) => label(buttons[card], card, name, at < covered));
    fill(pileOf(name), cards.length ? wanted : [byId(`s${name}`) ?? one(`#s${name}`, copyOf("empty-places"))]);
  }
  for (const [suit, rank] of position.home.entries()) {
    const cards = Array.from({ length: rank }, (_, below) => cardOf(below + 1, suit));
    setAttribute(homeButton(suit), "aria-label", describeFoundation(position, suit));
    fill(pileOf(`${SUITS[suit]}-home`), [
      ...cards.map((card) => label(buttons[card], card, "h", true)),
      homeButton(suit),
    ]);
  }
}

/** @param {HTMLElement} button @param {number} card @param {string} pile @param {boolean} isCovered */
function label(button, card, pile, isCovered) {
  const inColumn = isCovered ? "covered" : "inColumn";
  const phrase = COLUMNS.includes(pile) ? inColumn : pile === "h" ? "atHome" : "inCell";
  setAttribute(button, "data-pile", pile);
  setAttribute(button, "aria-label", say(phrase, { card, name: pile.toUpperCase() }));
  setAttribute(button, "tabindex", isCovered && "-1");
  setAttribute(button, "aria-hidden", pile === "h" && "true");
  return button;
}

/** Touches only the buttons that must change, so the rest keep their focus and their flights.
 * @param {HTMLElement} pile @param {HTMLElement[]} wanted */
function fill(pile, wanted) {
  for (const button of every("button", pile)) if (!wanted.includes(button)) button.remove();
  let previous = pile.querySelector("h3, .suit");
  for (const button of wanted) {
    const next = previous ? previous.nextElementSibling : pile.firstElementChild;
    if (next !== button) pile.insertBefore(button, next);
    previous = button;
  }
}

/** Returns the milliseconds until the box should come. @param {number} wait Until the last card is home. @param {Memory} memory */
function celebrate(wait, { timers }) {
  const party = isCalm() ? null : import("./celebration.js").catch(() => null);
  const timer = setTimeout(async () => {
    sound("win");
    const celebration = await party;
    if (timer === timers.finale && board.dataset.state === "won") celebration?.celebrate();
  }, wait);
  timers.finale = timer;
  return party ? wait + 1000 * Math.min(pace(), 1) : 0;
}

/** The cards that are picked up or dragged, and the places that would take them. @param {State} state @param {State} before */
export function drawHeld({ game, held, drag }, before) {
  const [run, position] = [drag?.run ?? held, positionOf(game)];
  if (run !== (before.drag?.run ?? before.held)) {
    clearMarks("aria-pressed");
    clearMarks("data-target");
    const dropped = every("[data-drag]", board);
    if (dropped.length) animate(() => {}, [dropped]); // they glide back
    if (run) sound("pick");
  }
  if (!run) return;
  const pile = position.piles[run.source];
  const cards = pile.slice(-(run.count ?? 1)).map(cardButton);
  for (const target of ["h", ...pileNames(position)].filter((name) => isLegal(position, { ...run, target: name }))) {
    const button = target === "h" ? homeButton(suitOf(topOf(pile))) : endOf(pileOf(target));
    setAttribute(button, "data-target", target === drag?.over ? "drop" : "legal");
  }
  if (!drag) return cards[0].setAttribute("aria-pressed", "true");
  for (const card of cards) {
    if (!before.drag) for (const flight of card.getAnimations()) flight.cancel();
    setAttribute(card, "data-drag", "");
    card.style.transform = `translate(${drag.dx}px,${drag.dy}px)`;
  }
}

/** Call it before the server's board is swapped in, and what it returns afterwards. @param {boolean} isAnswer */
export function prepareForSwap(isAnswer) {
  wipe(isAnswer);
  return noteFocus();
}

/** End the dealing, and take the hint's marks away. @param {boolean} [isForHint] Another is about to be marked. */
export function wipe(isForHint = false) {
  one(".table").classList.remove("dealing");
  clearMarks("data-hint");
  if (isForHint) board.getAnimations({ subtree: true }); // lets a hint's blink end, so that it starts again
}

/** Returns a function that puts the focus back, or as near as it can. */
function noteFocus() {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const pile = focused?.closest(".pile");
  return () => {
    if (focused && pile) focusCard(focused.isConnected ? focused : endOf(pile));
    else if (focused && !focused.isConnected) focus(byId("box") ?? byId("title"));
  };
}

/** Focus a card, or its foundation if it is home. @param {HTMLElement} button */
function focusCard(button) {
  const { pile, card = "" } = button.dataset;
  focus(pile === "h" ? homeButton(suitOf(fromCode(card))) : button);
}
