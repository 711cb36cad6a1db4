/**
 * Where this tab has been: the table that was last left, and the pages since then.
 *
 * @typedef {{url: string, name: string}} Stop
 * @typedef {{table?: {url: string, game: string}, pages?: Stop[]}} Trail
 */

import { attempt } from "./sync/storage.js";

const KEY = "freecell.trail";

/** @returns {Trail} */
export const readTrail = () => attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? "")) ?? {};

/** @param {Trail} trail */
export const keepTrail = (trail) => attempt(() => sessionStorage.setItem(KEY, JSON.stringify(trail)));
