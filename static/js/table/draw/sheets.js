/**
 * The sheets that cover the table: the menu, the questions and the rest.
 *
 * @import { Game } from "../../sync/store.js"
 * @import { Sheet } from "../state.js"
 */

import { markChoice } from "../../deals/choice.js";
import { isInOrder, nextAfter } from "../../deals/series.js";
import { byId, focus, isReading, one, sheetShowing } from "../dom.js";
import { isAtStake, isOrdinary } from "../games.js";
import { say } from "../words.js";

const SETTLED = 200; // milliseconds for a screen reader to learn that the page has changed

let closedAt = Number.NEGATIVE_INFINITY;

/** @param {Sheet | null} sheet @param {Game} game */
export function drawSheet(sheet, game) {
  const dialog = sheet && /** @type {HTMLDialogElement} */ (byId(`${sheet.name}-box`));
  if (dialog?.open) return;
  if (sheetShowing()) closedAt = performance.now();
  sheetShowing()?.close();
  if (!sheet || !dialog) return void (isReading() && focusSoon(byId("command"), byId("title")));
  fill(sheet, game);
  // Closing gives the focus back. Were that to the field, Orca in Firefox would stay in browse mode there.
  if (isReading()) byId("title").focus({ preventScroll: true });
  dialog.showModal();
  const text = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
  if (sheet.text) Object.assign(text, { value: sheet.text }).select();
  const first = sheet.isByNumber ? byId("number") : performance.now() - closedAt < SETTLED && document.activeElement;
  if (first) focusSoon(first, one("h2", dialog));
}

/** @param {Sheet} sheet @param {Game} game */
function fill({ name }, game) {
  byId("restart-daily").hidden = isOrdinary(game);
  byId("resign").hidden = !isAtStake(game);
  byId("give-up-for-next").hidden = !isInOrder(game);
  byId("give-up-for-new").classList.toggle("primary", !isInOrder(game));
  byId("give-up-for-next").textContent = say("next", { number: nextAfter(game)?.deal });
  byId("to-start").hidden = !game.state.done;
  if (name === "choose") markChoice();
}

/**
 * When the focused part of a page goes, Orca may follow the focus without a word, and without leaving
 * browse mode for a field. So a heading has the focus for a moment first, or until a key is pressed.
 * @param {Element} target @param {HTMLElement} heading
 */
function focusSoon(target, heading) {
  const handOn = () => document.activeElement === heading && focus(target);
  Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
  // Enter or Space may still be down from the button that asked, and would answer at once.
  heading.onkeydown = ({ key }) => void (key !== "Enter" && key !== " " && handOn());
  setTimeout(handOn, SETTLED);
}
