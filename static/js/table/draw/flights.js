/** The cards that are in the air, and what is done to them for as long as they are. */

/** @type {Map<HTMLElement, Animation>} Asking an element for its animations would restyle the page. */
const flights = new Map();
/** @type {Map<HTMLElement, Element>} The card that each is about to cover. */
const awaited = new Map();

/** @param {HTMLElement} card */
export const flightOf = (card) => flights.get(card);

/** Set once for a flight, since animating it would repaint every frame. @param {HTMLElement} card @param {number} layer */
export const raise = (card, layer) => card.style.setProperty("z-index", `${layer}`);

/** The card under it keeps its picture until it has landed. @param {HTMLElement} card @param {Element} under */
export function approach(card, under) {
  under.setAttribute("data-awaiting", "");
  awaited.set(card, under);
}

/** @param {HTMLElement} card @param {Keyframe[]} path @param {KeyframeAnimationOptions} timing */
export function launch(card, path, timing) {
  flights.get(card)?.cancel();
  const flight = card.animate(path, { ...timing, fill: "both" });
  flights.set(card, flight);
  flight.onfinish = () => flights.get(card) === flight && land([card]);
  return flight;
}

/** Put cards at rest where the layout has them, at once. @param {HTMLElement[]} [cards] */
export function land(cards = [...flights.keys()]) {
  for (const card of cards) {
    flights.get(card)?.cancel();
    flights.delete(card);
    if (!card.hasAttribute("style")) continue;
    for (const name of ["style", "data-drag", "data-plain"]) card.removeAttribute(name);
    awaited.get(card)?.removeAttribute("data-awaiting");
    awaited.delete(card);
  }
}
