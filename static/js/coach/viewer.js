// Steps through the frames that the page carries (see game/coach/viewer.py), with no requests.

import { Diagram } from "./diagram.js";

const ADDRESS_DELAY = 200; // Safari refuses a page that rewrites its address too often

/** @param {number} at */
function address(at) {
  const url = new URL(location.href);
  url.searchParams.set("step", String(at + 1));
  url.searchParams.delete("reveal");
  return url.href;
}

export const isRightToLeft = () => document.dir === "rtl";

export class Viewer extends EventTarget {
  /** @type {object[]} what a review adds to each frame */
  notes = [];
  #timer = 0;
  /** The steps whose better move the player has asked to see. */
  #revealed = new Set();

  constructor() {
    super();
    this.element = document.getElementById("viewer");
    this.frames = JSON.parse(document.getElementById("frames").textContent);
    this.at = Number(this.element.dataset.at);
    if (new URLSearchParams(location.search).has("reveal")) this.#revealed.add(this.at);
    this.diagram = new Diagram(this.element.querySelector(".diagram"));
    this.slider = this.element.querySelector("input");
    this.slider?.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.element.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  get last() {
    return this.frames.length - 1;
  }

  /** @param {number} to */
  go(to) {
    const at = this.#clamp(to);
    if (at === this.at) return;
    this.at = at;
    this.element.dataset.at = String(at);
    this.diagram.show(this.frames[at].position);
    this.refresh();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", address(at)), ADDRESS_DELAY);
  }

  /** Bring the marks, words and controls up to date. */
  refresh() {
    const frame = { ...this.frames[this.at], ...this.notes[this.at] };
    this.#ask(frame);
    this.diagram.mark(frame.mark, frame.better);
    this.element.querySelector(".caption").dataset.fault = frame.fault ?? "";
    for (const part of this.element.querySelectorAll("[data-text]")) {
      const text = frame[part.dataset.text] ?? "";
      if (part.textContent !== text) part.textContent = text; // or it would be read out again
    }
    for (const link of this.element.querySelectorAll("[data-go]")) {
      const to = this.#target(link.dataset.go);
      link.href = address(to);
      link.setAttribute("aria-disabled", String(to === this.at));
    }
    const practice = this.element.querySelector("[data-practice]");
    practice.setAttribute("href", frame.practice);
    practice.hidden = !frame.practice;
    if (this.slider) this.slider.value = String(this.at);
    this.slider?.setAttribute("aria-valuetext", frame.label);
    this.dispatchEvent(new Event("step"));
  }

  /** A better move stays out of the frame until the player asks for it. @param {object} frame */
  #ask(frame) {
    const isAsking = Boolean(frame.better) && !this.#revealed.has(this.at);
    if (isAsking) Object.assign(frame, { better: undefined, advice: "", reason: "" });
    for (const part of this.element.querySelectorAll("[data-asks]")) part.hidden = !isAsking;
    const drill = this.element.querySelector("[data-drill]");
    drill?.setAttribute("href", frame.drill ?? "");
    drill?.toggleAttribute("hidden", !frame.drill);
  }

  #clamp(at) {
    return Math.min(Math.max(at, 0), this.last);
  }

  /** @param {"first" | "back" | "next" | "last"} way */
  #target(way) {
    return this.#clamp({ first: 0, back: this.at - 1, next: this.at + 1, last: this.last }[way]);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (event.target.closest('[data-action="reveal"]')) {
      event.preventDefault();
      this.#revealed.add(this.at);
      this.element.querySelector('[data-go="next"]').focus();
      return this.refresh();
    }
    const link = event.target.closest("[data-go]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(this.#target(link.dataset.go));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (modified || event.target.closest("input, textarea, select")) return;
    const [ArrowLeft, ArrowRight] = isRightToLeft() ? ["next", "back"] : ["back", "next"];
    const way = { ArrowLeft, ArrowRight, Home: "first", End: "last" }[event.key];
    if (!way) return;
    event.preventDefault();
    this.go(this.#target(way));
  }
}
