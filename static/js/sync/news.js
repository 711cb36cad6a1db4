/**
 * What the outbox tells the page, as `freecell:` events on `document`.
 *
 * @import { Game } from "./store.js"
 * @typedef {object} News
 * @property {null} sending Moves that may have been gathered are on their way.
 * @property {{id: string}} saved A batch was acknowledged.
 * @property {{id: string, game: Game, message: string, isGone: boolean, wasGivenUp: boolean}} refused
 *   The server's game stands instead of ours.
 * @property {{id: string, game: Game}} recovered The server has taken a game whole, perhaps under another id.
 * @property {{status: number, reason: string}} failed A batch was not saved.
 * @property {{name: string, value: string}} setting The player has changed it.
 * @property {null} midnight The player's days now turn in another time zone than the page was made for.
 * @property {null} resent catch-up.js has sent games again that the server had lost.
 */

const tabs = new BroadcastChannel("freecell");

/** @template {keyof News} Name @param {Name} name @param {News[Name]} detail */
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`freecell:${name}`, { detail }));

/** The player may be looking at another tab. @template {keyof News} Name @param {Name} name @param {News[Name]} detail */
export function tellEveryTab(name, detail) {
  tell(name, detail);
  tabs.postMessage({ name, detail: { ...detail, isFromOtherTab: true } });
}

export function hearOtherTabs() {
  tabs.addEventListener("message", ({ data }) => tell(data.name, data.detail));
  on("setting", ({ name, value }) => document.documentElement.setAttribute(`data-${name}`, value));
}

/**
 * @template {keyof News} Name
 * @param {Name} name @param {(detail: News[Name] & {isFromOtherTab?: true}) => void} listener
 */
export const on = (name, listener) =>
  document.addEventListener(`freecell:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));
