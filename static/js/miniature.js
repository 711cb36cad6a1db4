/** A small picture of a position, for a page that has the `cards` stylesheet. */

import { CELLS, COLUMNS, cardOf, codeOf, unpack } from "./engine/packing.js";

/** @param {number} card */
function faceOf(card) {
  const [rank, suit] = codeOf(card);
  const face = Object.assign(document.createElement("span"), { className: `card rank-${rank} suit-${suit}` });
  face.append(document.createElement("i"), document.createElement("b"));
  return face;
}

/** @param {number[]} [cards] None for a cell that the game does not have. */
function pileOf(cards) {
  const pile = Object.assign(document.createElement("div"), { className: cards ? "" : "missing" });
  pile.append(...(cards ?? []).map(faceOf));
  return pile;
}

/** @param {HTMLElement} holder @param {string} packed */
export function drawMiniature(holder, packed) {
  if (holder.dataset.position === packed) return;
  const { piles, home } = unpack(packed);
  const foundations = home.map((rank, suit) => (rank ? [cardOf(rank, suit)] : []));
  const all = [...CELLS.map((name) => piles[name]), ...foundations, ...COLUMNS.map((name) => piles[name])];
  holder.replaceChildren(...all.map(pileOf));
  holder.dataset.position = packed;
}
