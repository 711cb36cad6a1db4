/** After a win the cards leap from the foundations and bounce away. */

import { board, cardButton } from "../dom.js";

const FRAME = 40;
const APART = 52;
const GRAVITY = 0.0034; // table heights a frame, a frame
const BOUNCE = 0.74;

/** A card's path until it has left the table. @param {DOMRect} from @param {DOMRect} table */
function path(from, table) {
  const floor = table.bottom - from.top - from.width * 1.4;
  const direction = Math.random() < 0.78 ? -1 : 1;
  const edge = direction < 0 ? table.left - from.right - from.width : table.right - from.left + from.width;
  const frames = 32 + Math.floor(Math.random() * 12);
  const spin = direction * (2 + Math.random() * 4);
  let [y, speed] = [0, -table.height * (0.004 + Math.random() * 0.016)];
  return Array.from({ length: frames + 1 }, (_, frame) => {
    const transform = `translate(${(edge * frame) / frames}px,${y}px) rotate(${spin * frame}deg)`;
    speed += GRAVITY * table.height;
    y += speed;
    if (y > floor) [y, speed] = [floor, -speed * BOUNCE];
    return { transform, opacity: frame < frames ? 1 : 0 };
  });
}

export function celebrate() {
  const table = board.getBoundingClientRect();
  const cards = Array.from({ length: 52 }, (_, turn) => cardButton(51 - turn));
  const paths = cards.map((card) => path(card.parentElement?.getBoundingClientRect() ?? table, table));
  const leaps = cards.map((card, turn) =>
    card.animate(paths[turn], { delay: APART * turn, duration: FRAME * paths[turn].length, fill: "forwards" }),
  );
  Promise.all(leaps.map((leap) => leap.finished)).then(
    () => {
      for (const leap of leaps) leap.cancel();
      for (const king of cards.slice(0, 4)) king.animate({ opacity: [0, 1] }, 300);
    },
    () => {}, // a new deal cut it short
  );
}
