// An arrow for each move that is marked on a diagram.

import { arrowPath } from "../arrow.js";

/**
 * Where an element will rest in the diagram: offsets take no notice of a flight.
 * @param {HTMLElement} element
 * @param {HTMLElement} diagram
 */
function corner(element, diagram) {
  let [x, y] = [0, 0];
  for (let at = element; at !== diagram; at = at.offsetParent) {
    x += at.offsetLeft;
    y += at.offsetTop;
  }
  return { x, y };
}

/** From the visible part of the card to the pile's free end, below the ranks where it can be. */
function arrow(diagram, card, place) {
  const width = card.offsetWidth;
  const stack = place.querySelector(".stack");
  const [from, to] = [card, stack.lastElementChild ?? stack].map((end) => corner(end, diagram));
  from.y += card.offsetHeight * 0.6;
  to.y += width * 0.85;
  from.x += width / 2;
  to.x += width / 2;
  return arrowPath(from, to, width);
}

/**
 * @param {HTMLElement} diagram
 * @param {number} [wait] milliseconds until the cards have landed
 */
export function drawArrows(diagram, wait = 0) {
  const paths = [];
  for (const prefix of ["", "better-"]) {
    const [card, place] = ["from", "to"].map((end) => diagram.querySelector(`.${prefix}${end}`));
    if (!card) continue;
    const path = arrow(diagram, card, place);
    if (prefix) path.classList.add("better");
    paths.push(path);
  }
  const layer = diagram.querySelector(".arrows");
  layer.replaceChildren(...paths);
  if (wait && diagram.getAnimations({ subtree: true }).length) {
    layer.animate({ opacity: [0, 0, 1] }, wait * 1.5);
  }
}
