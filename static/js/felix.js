// Felix, the fox who comes on beside the box. The box says which pose and words suit it.

import { findPlace } from "./felix/place.js";
import { isDue } from "./felix/visits.js";

const STAY = 5000;
const WAIT_FOR_SERVER = 1200;
const EXIT = 200;

/**
 * The box that he is dealing with. `hurry` ends his wait for the server.
 * @type {{kind: string, over: AbortController, hurry: () => void} | null}
 */
let visit = null;
/** @type {Promise<unknown> | undefined} */
let styled;

const theBox = () => document.getElementById("box");
const theCue = () => /** @type {HTMLElement | null} */ (document.querySelector("#box [data-pose]"));
/** @param {string} path */
const asset = (path) => new URL(`../${path}`, import.meta.url).href;
/** @param {HTMLElement | null} box */
const kindOf = (box) => (box?.dataset.box === "lost" ? "stuck" : box?.dataset.box);

/**
 * Call this when a box appears, and again when the server's version of it arrives.
 * He comes at most once for a box.
 * @param {HTMLDialogElement} box
 */
export function greet(box) {
  const kind = kindOf(box);
  if (!kind || !box.isConnected || document.documentElement.dataset.felix === "off") return;
  if (visit?.kind !== kind) begin(kind);
  if (!theCue()?.hasAttribute("data-early")) visit?.hurry();
}

/** @param {string} kind */
function begin(kind) {
  visit?.over.abort();
  const over = new AbortController();
  const watcher = new MutationObserver(() => kindOf(theBox()) === kind || over.abort());
  watcher.observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-box"] });
  over.signal.addEventListener("abort", () => {
    watcher.disconnect();
    visit = null;
  });
  const told = new Promise((resolve) => {
    visit = { kind, over, hurry: () => resolve(null) };
    setTimeout(resolve, WAIT_FOR_SERVER);
  });
  // Offline, his picture may be missing. The game goes on without him.
  told.then(() => come(over.signal)).catch(() => {});
}

/** @param {AbortSignal} over */
async function come(over) {
  await Promise.allSettled(theBox()?.getAnimations().map((rising) => rising.finished) ?? []);
  const { pose, words } = theCue()?.dataset ?? {};
  if (over.aborted || !pose || !isDue(pose)) return;
  const felix = await draw(pose, words ?? "");
  const box = theBox();
  if (box && !over.aborted) standBy(felix, box, over);
}

/**
 * Keep him by the box for a few seconds, or until a tap or a key.
 * @param {HTMLElement} felix
 * @param {HTMLElement} box
 * @param {AbortSignal} over
 */
function standBy(felix, box, over) {
  document.body.append(felix);
  const gone = new AbortController();
  const { signal } = gone;
  const leave = () => gone.abort();
  const mover = new ResizeObserver(() => findPlace(felix, box) || felix.remove());
  over.addEventListener("abort", () => felix.remove()); // at once: the cards are in play again
  over.addEventListener("abort", leave);
  signal.addEventListener("abort", () => {
    mover.disconnect();
    felix.dataset.leaving = "";
    setTimeout(() => felix.remove(), EXIT);
  });
  mover.observe(box);
  mover.observe(document.querySelector("main") ?? document.body);
  setTimeout(leave, STAY);
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, leave, { signal, capture: true });
  }
}

/**
 * Screen readers skip him: the box tells them all that he has to say.
 * @param {string} pose
 * @param {string} words
 */
async function draw(pose, words) {
  const felix = Object.assign(document.createElement("div"), { id: "felix", className: "felix" });
  const bubble = Object.assign(document.createElement("p"), { textContent: words, dir: "auto" });
  const picture = Object.assign(new Image(), { src: asset(`img/felix/${pose}.svg`), alt: "" });
  picture.draggable = false;
  felix.dataset.pose = pose;
  felix.setAttribute("aria-hidden", "true");
  felix.append(bubble, picture);
  felix.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus put
  await Promise.all([picture.decode(), (styled ??= loadStyles())]);
  return felix;
}

function loadStyles() {
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: asset("css/felix.css"), onload: resolve });
    link.onerror = (error) => {
      styled = undefined;
      link.remove();
      reject(error);
    };
    document.head.append(link);
  });
}
