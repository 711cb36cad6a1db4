/** The deals' page may be a copy, from before a choice that was made offline. */

import { isAny, readChoice } from "./choice.js";

const choice = readChoice();
for (const button of document.querySelectorAll("#challenge button")) {
  const { name, value } = /** @type {HTMLButtonElement} */ (button);
  const isChosen = value ? choice[name === "cells" ? "cells" : "difficulty"] === Number(value) : isAny(choice);
  button.setAttribute("aria-pressed", `${isChosen}`);
}
