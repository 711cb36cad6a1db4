/** Reads what an address names, as freecell/formats/numbers.py and engine/packing.py do. */

import { withPlainDigits } from "../digits.js";
import { SUITS, cardOf, unpack } from "../engine/packing.js";
import { LAST_DEAL, isWon } from "../engine/rules.js";

const SEPARATOR = "[\\s,.'_\u2019\u066c\u060c]";
const NUMBER = new RegExp(`^(\\d+|\\d{1,3}(${SEPARATOR}\\d{2,3})*${SEPARATOR}\\d{3})$`);
const PREFIX = /^#? ?(ms ?[-:#]? ?)?/i;
const PYSOL_NUMBER = /^#? ?\d{20}$/;
const CLASSIC_DEALS = 32000;
const POSITION = /^[\da-d]{4}\.[A-Za-z-]{0,4}(\.[A-Za-z]*){8}$/;

/** @param {string} text @returns {number} 0 if it is not a deal's number. */
export function readDealNumber(text) {
  if (text.length > 64 || /\p{No}/u.test(text)) return 0;
  const plain = withPlainDigits(text.normalize("NFKC"));
  const typed = plain.trim().replace(/\s+/g, " ");
  const digits = typed.replace(PREFIX, "");
  const number = NUMBER.test(digits) ? Number(digits.replace(/\D/g, "")) : 0;
  return number <= (PYSOL_NUMBER.test(typed) ? CLASSIC_DEALS : LAST_DEAL) ? number : 0;
}

/** Have the service worker say that this address needs a connection, unless the server is back. */
export function leaveToServer() {
  const url = new URL(location.href);
  url.searchParams.set("offline", "");
  location.replace(url);
}

/** A position that holds each card once, and is not yet won. @param {string} word */
export function readPosition(word) {
  if (!POSITION.test(word)) return undefined;
  const position = unpack(word);
  const home = [...SUITS].flatMap((_, suit) =>
    Array.from({ length: position.home[suit] }, (_, below) => cardOf(below + 1, suit)),
  );
  const cards = [...home, ...Object.values(position.piles).flat()];
  return cards.length === 52 && new Set(cards).size === 52 && !isWon(position) ? position : undefined;
}
