// Runs before a page's own scripts, and keeps a list of what the page has under way. See waiting.py.
{
  const SOON = 100; // ms. A longer timer is a pause that a player would see, and not part of the work.
  const underWay = new Map();
  const nextFrame = requestAnimationFrame.bind(window); // the real one, though a test may stop the page's clock

  /** Put `watch(result, target, values)` after each call of a method. It may give another result. */
  function after(owner, name, watch) {
    owner[name] = new Proxy(owner[name], {
      apply(method, target, values) {
        const result = Reflect.apply(method, target, values);
        return watch(result, target, values) ?? result;
      },
    });
  }

  function untilSettled(promise) {
    underWay.set(promise, "a fetch");
    return promise.finally(() => underWay.delete(promise));
  }

  function untilEvent(target, types, what) {
    underWay.set(target, what);
    for (const type of types) target.addEventListener(type, () => underWay.delete(target), { once: true });
  }

  after(window, "fetch", untilSettled);
  for (const body of ["text", "json"]) after(Response.prototype, body, untilSettled);
  after(XMLHttpRequest.prototype, "send", (_, request) => untilEvent(request, ["loadend"], "a request"));

  // The solver's worker says when it is ready, and then answers each question once.
  const untilAnswer = (worker) => untilEvent(worker, ["message", "error"], "a worker");
  after(Worker.prototype, "postMessage", (_, worker) => untilAnswer(worker));
  after(Worker.prototype, "terminate", (_, worker) => void underWay.delete(worker));
  window.Worker = class extends Worker {
    constructor(...values) {
      super(...values);
      untilAnswer(this);
    }
  };

  const later = setTimeout.bind(window);
  after(window, "setTimeout", (timer, _, [, delay = 0]) => {
    // Playwright's clock takes the place of `setTimeout`, and keeps itself ticking with this one.
    if (delay > SOON || setTimeout !== watched) return;
    underWay.set(timer, "a timer");
    later(() => underWay.delete(timer), delay);
  });
  const watched = setTimeout;

  const isMoving = ({ playState, effect }) => playState === "running" && effect.getComputedTiming().endTime < Infinity;
  const has = (selector) => document.querySelector(selector);

  function activity() {
    const isSaving = has('[data-pending]:not([data-pending="0"])') && !has("#unsaved:not([hidden])");
    return [
      ...underWay.values(),
      document.readyState !== "complete" && "loading",
      document.getAnimations().some(isMoving) && "an animation",
      isSaving && "moves to save",
    ].filter(Boolean);
  }

  /** What is under way. One piece of work may start the next in the coming frame, so wait for that too. */
  window.activity = async () => {
    for (let frames = 0; frames < 2 && !activity().length; frames++) await new Promise(nextFrame);
    return activity();
  };
}
