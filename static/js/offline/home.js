/** Home: the offer to install. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const button = byId("install");
const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");
// An iPad says that it is a Mac, but no Mac has a touch screen.
const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

/** @type {(Event & {prompt?: () => Promise<unknown>}) | undefined} */
let offer;

button.hidden = Boolean(isInstalled) || !isApple;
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
