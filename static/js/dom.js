/** Finds the parts of any page, and what its root says. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} [within] */
export const every = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** A copy of one of the page's templates. @param {string} id */
export const copyOf = (id) => document.importNode(/** @type {HTMLTemplateElement} */ (byId(id)).content, true);

export const isOffline = () => "offline" in document.documentElement.dataset;

/** When the server was asked for the page, which may be a copy that the service worker has kept. */
export const madeAt = Number(document.documentElement.dataset.kept ?? performance.timeOrigin);

/** A browser that does not say is taken to have reloaded, so that it is never sent round in a loop. */
export function isReload() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return (navigation?.type ?? "reload") === "reload";
}
