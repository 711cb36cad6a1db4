// Rearranges a diagram's cards into any position, and marks moves on it.

import { isCalm, slowness } from "../speed.js";
import { codeOf, RANKS, SUITS, unpack } from "../engine/packing.js";
import { drawArrows } from "./arrows.js";

/** @typedef {[card: string, place: string]} Mark */

const FLIGHT = 220;
const MARKS = ["from", "to", "better-from", "better-to"];

/**
 * The codes of each place's cards.
 * @param {string} word a packed position
 * @returns {[place: string, cards: string[]][]}
 */
function places(word) {
  const { piles, home } = unpack(word);
  const suitUpTo = (suit, rank) => [...RANKS.slice(0, rank)].map((name) => name + suit);
  return [
    ...Object.entries(piles).map(([name, cards]) => [name, cards.map(codeOf)]),
    ...[...SUITS].map((suit, at) => [suit, suitUpTo(suit, home[at])]),
  ];
}

const flightTime = () => (isCalm() ? 0 : FLIGHT * slowness());

export class Diagram {
  /** @param {HTMLElement} element */
  constructor(element) {
    const by = (name) =>
      new Map([...element.querySelectorAll(`[data-${name}]`)].map((e) => [e.dataset[name], e]));
    this.element = element;
    this.cards = by("face");
    this.places = by("place");
    new ResizeObserver(() => drawArrows(element)).observe(element);
  }

  /**
   * Cards fly from wherever they are seen, so one in flight changes course.
   * @param {string} word a packed position
   */
  show(word) {
    const cards = [...this.cards.values()];
    const seen = cards.map((card) => card.getBoundingClientRect());
    const flying = new Set(cards.filter((card) => card.getAnimations().length));
    for (const card of flying) card.getAnimations().forEach((flight) => flight.cancel());
    for (const card of this.#arrange(word)) flying.add(card);
    const duration = flightTime();
    if (!duration) return;
    const now = cards.map((card) => card.getBoundingClientRect());
    cards.forEach((card, at) => {
      const [x, y] = [seen[at].x - now[at].x, seen[at].y - now[at].y];
      if (Math.hypot(x, y) < 0.5) return;
      const layer = flying.has(card) ? { zIndex: [100, 100] } : {};
      card.animate({ transform: [`translate(${x}px,${y}px)`, "none"], ...layer }, { duration, easing: "ease-out" });
    });
  }

  /**
   * @param {Mark | null} move
   * @param {Mark} [better]
   */
  mark(move, better) {
    for (const marked of this.element.querySelectorAll(MARKS.map((name) => `.${name}`).join())) {
      marked.classList.remove(...MARKS);
    }
    for (const [prefix, mark] of [["", move], ["better-", better]]) {
      if (!mark) continue;
      this.cards.get(mark[0]).classList.add(`${prefix}from`);
      this.places.get(mark[1]).classList.add(`${prefix}to`);
    }
    drawArrows(this.element, flightTime());
  }

  /** @returns {HTMLElement[]} the cards that changed places */
  #arrange(word) {
    const moved = [];
    for (const [name, codes] of places(word)) {
      const stack = this.places.get(name).querySelector(".stack");
      codes.forEach((code, depth) => {
        const card = this.cards.get(code);
        if (card.parentNode !== stack) moved.push(card);
        if (stack.children[depth] !== card) stack.insertBefore(card, stack.children[depth] ?? null);
        if (SUITS.includes(name) && depth < codes.length - 1) card.setAttribute("aria-hidden", "true");
        else card.removeAttribute("aria-hidden");
      });
    }
    return moved;
  }
}
