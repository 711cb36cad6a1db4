/** Days in UTC, written as `2026-10-31`, so that they compare and sort as text. */

export const DAY = 864e5;

/** @param {number} time */
export const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

/** The same, in the device's time zone. @param {number} time */
export const localDayAt = (time) => dayAt(time - new Date(time).getTimezoneOffset() * 60_000);

/** @param {string} day @param {number} count */
export const addDays = (day, count) => dayAt(Date.parse(day) + count * DAY);

/** The day whose deal a game has, or "". @param {import("../sync/store.js").Game} game */
export const dayOf = (game) => game.start.match(/^day:([\d-]+)/)?.[1] ?? "";
