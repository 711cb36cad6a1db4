/** The crown and the streak in a daily's win box, before the server has counted the win. */

/** @param {HTMLElement} _box @param {import("../sync/store.js").Game} _game */
export function showCrown(_box, _game) {}
