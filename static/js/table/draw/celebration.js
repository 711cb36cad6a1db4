/** After a win the cards leap from the foundations and bounce away. */

import { board, cardButton } from "../dom.js";
import { land, launch, raise } from "./motion.js";

const FRAME = 40;
const APART = 52;
const GRAVITY = 0.0034; // table heights a frame, a frame
const BOUNCE = 0.74;

/** A card's path until it has left the table. @param {DOMRect} from @param {DOMRect} table */
function path(from, table) {
  const floor = table.bottom - from.bottom;
  const direction = Math.random() < 0.78 ? -1 : 1;
  const edge = direction < 0 ? -from.right - from.width : innerWidth - from.left + from.width;
  const frames = 32 + Math.floor(Math.random() * 12);
  const spin = direction * (2 + Math.random() * 4);
  let [y, speed] = [0, -table.height * (0.004 + Math.random() * 0.016)];
  return Array.from({ length: frames + 1 }, (_, frame) => {
    const transform = `translate(${(edge * frame) / frames}px,${y}px) rotate(${spin * frame}deg)`;
    speed += GRAVITY * table.height;
    y += speed;
    if (y > floor) [y, speed] = [floor, -speed * BOUNCE];
    return { transform };
  });
}

/** Each leap is made when it is due: making all 52 at once would stall a slow phone. @param {() => boolean} isWanted */
export async function celebrate(isWanted) {
  const table = board.getBoundingClientRect();
  const cards = Array.from({ length: 52 }, (_, turn) => cardButton(51 - turn));
  const homes = cards.slice(0, 4).map((king) => king.parentElement?.getBoundingClientRect() ?? table);
  const leaps = [];
  for (const [turn, card] of cards.entries()) {
    if (!isWanted()) return;
    const frames = path(homes[turn % 4], table);
    raise(card, 200 - turn);
    const leap = launch(card, frames, { duration: FRAME * frames.length, fill: "forwards" });
    leap.onfinish = null; // it stays away until the last has gone
    leaps.push(leap.finished.catch(() => {}));
    await new Promise((next) => setTimeout(next, APART));
  }
  await Promise.all(leaps);
  if (!isWanted()) return;
  land();
  for (const king of cards.slice(0, 4)) king.parentElement?.animate({ opacity: [0, 1] }, 300);
}
