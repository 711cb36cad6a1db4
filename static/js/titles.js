/**
 * A game's title, as `title` in game/table/table.py writes it. It is made from the start whenever it
 * is shown, so that a stored game follows the page's language.
 *
 * @typedef {{deal: string, daily: string, practice: string, strict: string, race: string, dates: string[]}} TitleWords
 */

/** @param {string} text @param {Record<string, string | number>} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => `${values[name]}`);

/** As the server writes it. @param {string} date Such as `2026-10-31`. @param {TitleWords} words */
function dateFor(date, words) {
  const [year, month, day] = date.split("-").map(Number);
  return fill(words.dates[month - 1], { year, day, paddedDay: date.slice(-2) });
}

/** @param {string} start Such as `deal:1:4`. @param {TitleWords} words */
export function titleFor(start, words) {
  const [kind, first, second] = start.split(":");
  if (!second) return kind === "board" ? words.practice : words.strict;
  const deal = fill(words.deal, { number: kind === "day" ? second : first });
  if (kind === "deal") return deal;
  return `${kind === "day" ? fill(words.daily, { date: dateFor(first, words) }) : words.race} · ${deal}`;
}
