/**
 * The player's language. Its sentences come with the page, from game/text/words.py.
 *
 * @typedef {Record<string, string | number | undefined>} Values `card`, `onto` and `last` are cards, if numbers.
 */

import { formFor } from "./writing.js";

/** @type {any} */
export const words = {};

/** @param {string} text @param {Values} values */
export const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name] ?? words.commands?.[name];
    return /^(card|onto|last)$/.test(name) && typeof value === "number" ? words.cards[value] : value;
  });

/** @param {string} key @param {Values} [values] */
export const say = (key, values = {}) => fill(words[key], values);

/** A sentence that has a form for each kind of number. @param {string} key @param {number} count @param {Values} values */
export const sayCount = (key, count, values) => fill(formFor(words[key], count), values);
