// Ties the findings to the viewer. HTMX replaces them after each slice of the server's work.

import { isRightToLeft, Viewer } from "./viewer.js";

const RETRY_DELAYS = [1000, 3000, 8000];

const viewer = new Viewer();
const findings = document.getElementById("findings");
let failures = 0;
let opening = new URLSearchParams(location.search).has("step") ? -1 : viewer.at;

function takeNotes() {
  failures = 0;
  viewer.notes = JSON.parse(document.getElementById("notes").textContent);
  // Until the player takes a step, the viewer goes to the worst move that has been found.
  if (viewer.at === opening) viewer.go((opening = Number(findings.querySelector(".chart").dataset.opening)));
  else opening = -1;
  viewer.refresh();
}

function followViewer() {
  const cursor = findings.querySelector(".cursor");
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(viewer.at));
  for (const link of findings.querySelectorAll("[data-step]")) {
    link.setAttribute("aria-current", String(Number(link.dataset.step) === viewer.at));
  }
}

/** @param {PointerEvent} event */
function seek(event) {
  const { left, width } = findings.querySelector(".chart svg").getBoundingClientRect();
  const share = (event.clientX - left) / width;
  viewer.go(Math.round((isRightToLeft() ? 1 - share : share) * viewer.last));
}

/** The server is busy or out of reach: try a few times, and offer the button meanwhile. */
function retry() {
  const form = findings.querySelector(".working");
  form.classList.add("stalled");
  const delay = RETRY_DELAYS[failures++];
  if (delay) setTimeout(() => form.isConnected && form.querySelector("button").click(), delay);
}

viewer.addEventListener("step", followViewer);
findings.addEventListener("htmx:afterSwap", takeNotes);
findings.addEventListener("htmx:responseError", retry);
findings.addEventListener("htmx:sendError", retry);
findings.addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && event.target.closest(".chart svg")) seek(event);
});
findings.addEventListener("click", (event) => {
  if (event.target.closest(".chart svg")) seek(event);
  const link = event.target.closest("[data-step]");
  if (!link) return;
  event.preventDefault();
  viewer.go(Number(link.dataset.step));
  viewer.diagram.element.scrollIntoView({ block: "nearest" });
});
takeNotes();
