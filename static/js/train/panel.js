/**
 * Felix's panel under the cards of a puzzle or a drill.
 *
 * @typedef {object} Telling
 * @property {string} text
 * @property {string} [advice] A nudge, or a move of the solution.
 * @property {"right" | "wrong" | "done"} [tone]
 * @property {string[]} [offers] The actions whose buttons show.
 */

import { byId, every, focus, restingPlace, setText } from "../table/dom.js";

const panel = byId("lesson");

/** @param {Telling} telling */
export function drawPanel({ text, advice = "", tone, offers = [] }) {
  const focused = document.activeElement;
  setText(byId("lesson-text"), text);
  setText(byId("lesson-move"), advice);
  panel.dataset.tone = tone ?? "";
  const buttons = every("button", panel);
  for (const button of buttons) button.hidden = !offers.includes(button.dataset.action ?? "");
  const hasLostFocus = buttons.some((button) => button === focused && button.hidden);
  if (hasLostFocus || tone === "done") focus(buttons.find((button) => !button.hidden) ?? restingPlace());
}
