/**
 * Takes up the sentences that came with the page, and names games in them.
 *
 * @import { Game } from "../sync/store.js"
 */

import { difficultyOf, nameOf } from "../deals/choice.js";
import { words } from "../phrases.js";
import { isLesson } from "../sync/store.js";
import { titleFor } from "../titles.js";
import { every } from "./dom.js";

export { say, sayCount } from "../phrases.js";
export * from "./telling.js";

for (const part of every("script[id$=words]")) Object.assign(words, JSON.parse(part.textContent));

/** @param {Game} game */
export const titleOf = (game) => (isLesson(game) ? (game.title ?? "") : titleFor(game.start, words));

/** A deal's difficulty if that is known, and its cells if they are fewer. @param {number} deal @param {number} cells */
export const describeKind = (deal, cells) => nameOf({ cells, difficulty: difficultyOf(deal, cells) }, words);
