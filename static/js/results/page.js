/** Share, on a result's page. With no script, the button shows the text to copy. */

import "../baseline.js";
import "../copy-buttons.js";
import { byId } from "../dom.js";
import { send } from "./send.js";

const copied = byId("copied");
const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));

byId("share").addEventListener("submit", async (event) => {
  event.preventDefault();
  const lines = field.value.split("\n");
  const outcome = await send(lines.slice(0, -1).join("\n"), lines[lines.length - 1]);
  copied.textContent = outcome === "copied" ? (copied.dataset.copied ?? "") : "";
  if (outcome !== "shared") byId("shared").hidden = false;
  if (outcome === "closed" || outcome === "failed") field.select();
});
