/**
 * Takes up the sentences that came with the page, and names games in them.
 *
 * @import { Game } from "../sync/store.js"
 */

import { nameOf, readChoice } from "../deals/choice.js";
import { words } from "../phrases.js";
import { titleFor } from "../titles.js";
import { every } from "./dom.js";

export { say, sayCount } from "../phrases.js";
export * from "./telling.js";

for (const part of every("#words, #reader-words")) Object.assign(words, JSON.parse(part.textContent));

/** @param {Game} game */
export const titleOf = ({ start, title = "" }) => (start.startsWith("lesson:") ? title : titleFor(start, words));

/** The difficulty that a deal was found for, and its cells if they are fewer. @param {number} deal @param {number} cells */
export function describeKind(deal, cells) {
  const choice = readChoice();
  return nameOf({ cells, difficulty: choice.dealt === deal && choice.cells === cells ? choice.difficulty : 0 }, words);
}
