/** Home: the offer to install. */

import { byId } from "../dom.js";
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
