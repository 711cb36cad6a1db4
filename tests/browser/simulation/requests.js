// Added to each page of a simulated device. It holds back every request that would change a game,
// until the story lets it go, so that their order at the server follows from the story's seed.

const isFree = () => location.protocol !== "http:" || localStorage.getItem("isFree") === "true";
const held = [];

const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  const form = new URLSearchParams(typeof body === "string" ? body : "");
  const events = JSON.parse(form.get("events") ?? "[]");
  if (isFree() || !(events.length || form.has("earlier"))) return send.call(this, body);
  const name = `${form.get("start")} from ${form.get("version")} by ${events.length}`;
  held.push(async () => {
    const ended = new Promise((resolve) => this.addEventListener("loadend", resolve));
    send.call(this, body);
    await ended;
    return `${name}${form.has("earlier") ? ", whole" : ""}: ${this.status}`;
  });
};

// A page asks what the server has lost whenever it is idle. Here that is a step of its own.
const trueFetch = fetch;
window.fetch = (url, options) =>
  url === "/sync/" && !isFree() ? Promise.reject(new TypeError("not now")) : trueFetch(url, options);

const hasUnsent = () =>
  Object.keys(localStorage).some((key) => {
    const game = key.startsWith("freecell.game.") && JSON.parse(localStorage[key]);
    return game && (game.outbox.length > 0 || (game.hints?.length > 0 && game.state.outcome === "open"));
  });

window.requests = {
  /** Whether the page has made the next request that it will, or has none to make. */
  areReady() {
    dispatchEvent(new Event("online"));
    return held.length > 0 || !hasUnsent();
  },

  /** Says what it was and how it was answered, or gives "" if there was none. */
  sendNext: async () => (await held.shift()?.()) ?? "",

  /** Whether to stop holding them, on this page and later ones. */
  setFree: (isFree) => localStorage.setItem("isFree", isFree),
};
