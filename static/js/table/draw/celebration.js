/** After a win the cards leap from the foundations and bounce away. */

import { SUITS } from "../../engine/packing.js";
import { cardButton } from "../dom.js";
import { land, launch, raise } from "./flights.js";
import { boxOf } from "./places.js";

const FRAME = 40;
const APART = 60;
const GRAVITY = 0.0075; // table heights a frame, a frame
const BOUNCE = 0.74;

/** A card's path until it has left the table. It ends with no size, or turning the phone could bring it back.
 * @param {DOMRect} from @param {DOMRect} table */
function path(from, table) {
  const floor = table.bottom - from.bottom;
  const direction = Math.random() < 0.78 ? -1 : 1;
  const edge = direction < 0 ? -from.right - from.width : innerWidth - from.left + from.width;
  const frames = 21 + Math.floor(Math.random() * 8);
  const spin = direction * (3 + Math.random() * 5);
  let [y, speed] = [0, -table.height * (0.006 + Math.random() * 0.024)];
  return Array.from({ length: frames + 1 }, (_, frame) => {
    const size = Number(frame < frames);
    const transform = `translate(${(edge * frame) / frames}px,${y}px) rotate(${spin * frame}deg) scale(${size})`;
    speed += GRAVITY * table.height;
    y += speed;
    if (y > floor) [y, speed] = [floor, -speed * BOUNCE];
    return { transform };
  });
}

/**
 * A rank at a time: setting off all 52 cards at once would stall a slow phone, and so would a repaint for each.
 * @param {() => boolean} isWanted
 */
export async function celebrate(isWanted) {
  if (isWanted()) land(); // the last card may be a frame from home
  const cards = Array.from({ length: 52 }, (_, turn) => cardButton(51 - turn));
  const kings = cards.slice(0, 4);
  const leaps = [];
  for (const [turn, card] of cards.entries()) {
    if (!isWanted()) return;
    const [frames, suit] = [path(boxOf(SUITS[3 - (turn % 4)]), boxOf("table")), turn % 4];
    raise(card, 200 - turn);
    const leap = launch(card, frames, { delay: APART * suit, duration: FRAME * frames.length });
    leap.onfinish = null; // it stays away until the next deal
    leaps.push(leap.finished.catch(() => {}));
    if (suit === 3) await new Promise((next) => setTimeout(next, 4 * APART));
  }
  await Promise.all(leaps);
  if (!isWanted()) return;
  land(kings);
  for (const king of kings) king.animate({ opacity: [0, 1] }, 300);
}
