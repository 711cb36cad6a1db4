/** Home: the offer to install, the picture as a button, and the links that only a phone folds away. */

import { byId, one } from "../dom.js";
import { isInstalled, isIos } from "./platform.js";

const button = byId("install");

/** @type {(Event & {prompt?: () => Promise<unknown>}) | undefined} */
let offer;

button.hidden = isInstalled || !isIos;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  [offer, button.hidden] = [event, false];
});
addEventListener("appinstalled", () => (button.hidden = true));
button.addEventListener("click", async () => {
  if (!offer) return /** @type {HTMLDialogElement} */ (byId("install-box")).showModal();
  await offer.prompt?.().catch(() => {});
  // An offer can be shown once. The browser makes another if this one was turned down.
  button.hidden = true;
});

one(".showcase").addEventListener("click", () => one(".start .primary").click());
byId("more").toggleAttribute("open", matchMedia("(min-width: 46em)").matches);
