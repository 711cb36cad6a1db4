/** The line that hints keep to, as the solver wrote it. This browser's solver and the server's share it. */

import * as storage from "../sync/storage.js";

const KEY = "freecell.plan";

/** @param {string} id A game's. @returns {string} */
export function planOf(id) {
  const stored = storage.read(KEY);
  return (stored?.id === id && stored.plan) || "";
}

/** @param {string} id @param {string} [plan] */
export function keepPlan(id, plan) {
  if (plan) storage.write(KEY, { id, plan });
}
