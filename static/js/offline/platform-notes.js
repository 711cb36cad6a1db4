/** Reveals each hidden note whose `data-only-in` names the place where the page is running. */

import { isInstalled, isIos } from "./platform.js";

const place = isInstalled ? "app" : isIos ? "ios-browser" : "browser";

for (const note of document.querySelectorAll(`[data-only-in="${place}"]`)) note.removeAttribute("hidden");
