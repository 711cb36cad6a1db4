/** The browser's storage. What it will not take, being blocked or full, lasts as long as the page. */

/** @type {Map<string, string>} */
const unstored = new Map();
/** @type {Map<string, {text: string, value: unknown}>} */
const parsed = new Map();

/** @template T @param {() => T} action @returns {T | undefined} */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * A text is parsed once, however often it is read, so the value must not be changed.
 * @param {string} key @returns {any} Nothing, if it is missing or damaged.
 */
export function read(key) {
  const text = unstored.get(key) ?? attempt(() => localStorage.getItem(key));
  if (!text) return undefined;
  if (parsed.get(key)?.text !== text) parsed.set(key, { text, value: attempt(() => JSON.parse(text)) });
  return parsed.get(key)?.value;
}

/** @param {string} key @param {unknown} value */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

/** @param {string} key */
export function remove(key) {
  unstored.delete(key);
  parsed.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** What follows the prefix in each key that has it. @param {string} prefix */
export function names(prefix) {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Whether it will be gone with the page. @param {string} key */
export const isUnstored = (key) => unstored.has(key);

export const unstoredKeys = () => [...unstored.keys()];
