/** Opens the choice of a deal over a page. With no script, its link leads to a page of its own. */

import { byId, one } from "../dom.js";
import { holds, repeatLimits } from "../pointing.js";
import { markChoice } from "./choice.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("choose-box"));

one('[data-action="choose"]').addEventListener("click", (event) => {
  event.preventDefault();
  markChoice();
  sheet.showModal();
  ignoreSecondTap();
});

// A click on the backdrop is reported as one on the dialog.
sheet.addEventListener("click", (event) => {
  if (event.target === sheet && event.detail < 2 && !holds(sheet.getBoundingClientRect(), event)) sheet.close();
});

/** The sheet may open under the finger, and each of its buttons deals at once. */
function ignoreSecondTap() {
  for (const part of sheet.children) part.animate({ pointerEvents: ["none", "none"] }, repeatLimits().time);
}
