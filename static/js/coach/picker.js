// Sets out a board card by card. It writes the board as text, which the server reads like any other.

import { CELLS, COLUMNS, RANKS, SUITS } from "../engine/packing.js";
import { keepOverReloads } from "./picker-memory.js";

keepOverReloads();

const picker = document.getElementById("picker");
const { form } = picker.querySelector("input");
const field = form.elements.picked;
const keys = new Map([...picker.querySelectorAll(".deck button")].map((key) => [key.value, key]));
const places = new Map([...picker.querySelectorAll(".place")].map((e) => [e.dataset.place, e]));

/** @type {Map<string, string[]>} each place's cards, the most covered first */
const piles = new Map([...places.keys()].map((name) => [name, []]));

let isSetByHand = false;

const suitUpTo = (suit, rank) => [...RANKS.slice(0, RANKS.indexOf(rank) + 1)].map((r) => r + suit);
const placeOf = (card) => [...piles.keys()].find((name) => piles.get(name).includes(card));
const cellsInPlay = () => CELLS.slice(0, Number(form.elements.cells.value));

/** The inverse of `write`, for a form that comes back to be corrected. */
function read(text) {
  const [homes = [], cells = [], ...columns] = text.split(/\r?\n/).map((line) => line.split(" ").slice(1));
  const put = (name, cards) => piles.set(name, cards.filter((card) => keys.has(card)));
  for (const [suit, , rank] of homes) put(suit, suitUpTo(suit, rank));
  CELLS.forEach((name, at) => put(name, [cells[at]]));
  COLUMNS.forEach((name, at) => put(name, columns[at] ?? []));
}

function write() {
  const lines = [
    ["Foundations:", ...[...SUITS].map((suit) => `${suit}-${piles.get(suit).at(-1)?.[0] ?? 0}`)],
    ["Freecells:", ...CELLS.map((name) => piles.get(name)[0] ?? "-")],
    ...COLUMNS.map((name) => [":", ...piles.get(name)]),
  ];
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

/** A card leaves a foundation with those above it, and any other pile alone. */
function takeBack(card) {
  const name = placeOf(card);
  const pile = piles.get(name);
  pile?.splice(pile.indexOf(card), SUITS.includes(name) ? pile.length : 1);
  return name;
}

/** @returns {string} the place that took the card */
function place(card) {
  const chosen = form.elements.place.value;
  if (SUITS.includes(chosen)) {
    const [rank, suit] = card;
    suitUpTo(suit, rank).forEach(takeBack);
    piles.set(suit, suitUpTo(suit, rank));
    return suit;
  }
  if (COLUMNS.includes(chosen)) {
    piles.get(chosen).push(card);
    return chosen;
  }
  const cell = [chosen, ...cellsInPlay()].find((name) => !piles.get(name).length) ?? chosen;
  piles.set(cell, [card]);
  return cell;
}

function describe(name) {
  const pile = SUITS.includes(name) ? piles.get(name).slice(-1) : piles.get(name);
  const cards = pile.map((card) => keys.get(card).getAttribute("aria-label")).join(", ");
  const sentence = cards ? picker.dataset.holds : picker.dataset.empty;
  return sentence.replace("%(place)s", places.get(name).dataset.name).replace("%(cards)s", cards);
}

function draw() {
  for (const [name, element] of places) {
    const faces = piles.get(name).map((card) => keys.get(card).firstElementChild.cloneNode(true));
    element.querySelector(".stack").replaceChildren(...faces);
    element.querySelector("input").setAttribute("aria-label", describe(name));
    element.hidden = CELLS.includes(name) && !cellsInPlay().includes(name) && !faces.length;
    if (element.hidden && form.elements.place.value === name) form.elements.place.value = COLUMNS[0];
  }
  for (const [card, key] of keys) key.setAttribute("aria-pressed", String(Boolean(placeOf(card))));
  field.value = write();
}

picker.querySelector(".deck").addEventListener("click", (event) => {
  const card = event.target.closest("button")?.value;
  if (!card) return;
  const changed = takeBack(card) ?? place(card);
  isSetByHand = true;
  draw();
  picker.querySelector('[role="status"]').textContent = describe(changed);
});
form.addEventListener("change", (event) => event.target.name === "cells" && draw());

// "None of these" starts from the first board that was offered, but never replaces the player's own.
form.addEventListener("click", (event) => {
  const board = event.target.closest("[data-set-out]")?.dataset.setOut;
  if (!board) return;
  if (!isSetByHand) read(board);
  draw();
  for (const asked of form.querySelectorAll("#problems, .readings, [data-set-out]")) asked.remove();
  const source = form.querySelector('[name="source"][value="picked"]');
  source.click();
  source.focus();
});

read(field.value);
draw();
