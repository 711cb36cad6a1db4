/**
 * The kind of deal that New gives, in the cookie that game/deals/choice.py describes.
 *
 * @typedef {{cells: number, difficulty: number, dealt: number}} Choice A difficulty of 0 is any.
 */

const COOKIE = "freecell_choice";
const AGE = 400 * 86_400;

/** @returns {Choice} */
export function readChoice() {
  const [, cells = 4, difficulty = 0, dealt = 0] = document.cookie.match(`${COOKIE}=([0-4])\\.([0-5])\\.(\\d+)`) ?? [];
  return { cells: Number(cells), difficulty: Number(difficulty), dealt: Number(dealt) };
}

/** @param {Choice} choice */
export const isAny = ({ cells, difficulty }) => cells === 4 && !difficulty;

/** @param {Choice} choice */
export function keepChoice(choice) {
  const value = `${choice.cells}.${choice.difficulty}.${choice.dealt}; max-age=${isAny(choice) ? 0 : AGE}`;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari before 18.4 has no Cookie Store.
  document.cookie = `${COOKIE}=${value}; path=/; samesite=lax${location.protocol === "https:" ? "; secure" : ""}`;
}

/** What an address of `/new/` asks for, as game/views/choosing.py reads it. @param {URLSearchParams} query */
export function choiceIn(query) {
  const kept = readChoice();
  const cells = Number(query.get("cells")?.match(/^\s*[0-4]\s*$/) ?? 4);
  const difficulty = Number(query.get("difficulty")?.match(/^\s*[1-5]\s*$/) ?? 0);
  return query.has("difficulty") || (query.has("cells") && cells !== kept.cells)
    ? { ...kept, cells, difficulty }
    : kept;
}

/** Empty for any deal. @param {Omit<Choice, "dealt">} choice @param {{difficulties: string[], cells: string[]}} names */
export const nameOf = ({ cells, difficulty }, names) =>
  [names.difficulties[difficulty - 1], names.cells[cells]].filter(Boolean).join(" · ");
