/**
 * The player's midnight: UTC's, or if they have chosen so, the device's. The server learns the
 * device's time zone from a cookie, which only those players have (accounts_local/zones.py).
 */

import { addDays, dayAt, localDayAt } from "./dates.js";

const COOKIE = "freecell_zone";
const YEAR = 365 * 86_400;

export const isOwn = () => document.documentElement.dataset.midnight === "own";

/** The player's date. @param {number} time */
export const ownDayAt = (time) => (isOwn() ? localDayAt(time) : dayAt(time));

/** When a day ends for the player. @param {string} day */
export const endOf = (day) => Date.parse(`${addDays(day, 1)}T00:00${isOwn() ? "" : "Z"}`);

const toldZone = () => document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`)?.[1] ?? "";

/** Bring the cookie up to date. Returns whether that has changed what the server is told. */
export function keepZone() {
  const [told, zone] = [toldZone(), isOwn() ? Intl.DateTimeFormat().resolvedOptions().timeZone : ""];
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no other way
  if (zone || told) document.cookie = `${COOKIE}=${zone};path=/;samesite=lax;max-age=${zone ? YEAR : 0}`;
  return toldZone() !== told;
}
