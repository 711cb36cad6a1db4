/**
 * Puts a failed request into words. The sentences are in templates/_failures.html.
 *
 * @typedef {object} Failure
 * @property {number} status 0 if no whole answer came.
 * @property {string} [reason] The game's own sentence.
 * @property {boolean} [isTimeout]
 */

import { byId } from "./dom.js";
import { diagnose } from "./offline/connection.js";

/** @type {Record<number, string>} What a proxy means by a status. */
const CAUSES = { 408: "slow", 413: "tooLarge", 429: "busy", 502: "away", 503: "away", 504: "slow", 524: "slow" };

/** Whether an answer is a sentence of the game's, and not a proxy's. @param {(name: string) => string | null} header */
export const isSentence = (header) =>
  Boolean(header("FreeCell-Time") && header("Content-Type")?.startsWith("text/plain"));

/** @param {XMLHttpRequest} xhr */
export const reasonIn = (xhr) => (isSentence((name) => xhr.getResponseHeader(name)) ? xhr.responseText : "");

/**
 * @param {Failure} failure
 * @param {string} [ifUnanswered] To add if the server may have acted all the same.
 * @returns {Promise<(string | Node)[]>}
 */
export async function explain({ status, reason, isTimeout }, ifUnanswered = "") {
  if (reason) return [reason];
  const words = byId("failures").dataset;
  const connection = isTimeout || status in CAUSES ? undefined : await diagnose(status);
  if (connection === "signed-out") return [`${words.signedOut} `, reloadLink()];
  const withoutStatus = isTimeout ? "slow" : connection === "up" ? "broken" : "unreachable";
  const cause = words[status ? (CAUSES[status] ?? "other") : withoutStatus];
  const code = status ? `(${words.error?.replace("{}", `${status}`).replaceAll(" ", "\u00a0")})` : "";
  return [[cause, !status || status >= 500 ? ifUnanswered : "", code].filter(Boolean).join(" ")];
}

const reloadLink = () =>
  Object.assign(document.createElement("a"), { href: "", textContent: byId("reload").textContent });
