// Finds Felix a place by the box where he covers no control.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */

const CONTROLS = "a[href], button, input, select, summary, .notice, .message";
const GAP = 4;
const STEP = 16;
/** The best first: his size, and the side of the box. */
const BESIDE = ["large", "small", "quiet"].flatMap((size) =>
  ["left", "right", "above", "below"].map((side) => ({ size, side })),
);
const WITHIN = ["quiet", "tiny"].map((size) => ({ size, side: "corner" }));

/**
 * Put him in the best place that is free. Returns false if there is none.
 * @param {HTMLElement} felix
 * @param {HTMLElement} box
 */
export function findPlace(felix, box) {
  const controls = [...document.querySelectorAll(CONTROLS)];
  const tools = controls.filter((each) => !each.closest(".pile"));
  return (
    stand(felix, box, BESIDE, controls) ||
    // Once the game is won, the piles are only scenery.
    (box.dataset.box === "won" && stand(felix, box, BESIDE, tools)) ||
    stand(felix, box, WITHIN, tools)
  );
}

/**
 * @param {HTMLElement} felix
 * @param {HTMLElement} box
 * @param {{size: string, side: string}[]} stances
 * @param {Element[]} controls
 */
function stand(felix, box, stances, controls) {
  // A card's face overflows its button.
  const faces = controls.flatMap((each) => [each, ...each.querySelectorAll(":scope > svg, :scope > i")]);
  const taken = [...faces.map((each) => each.getBoundingClientRect()), ...writingIn(box)];
  const around = box.getBoundingClientRect();
  return stances.some((stance) => {
    Object.assign(felix.dataset, stance);
    const { offsetWidth: width, offsetHeight: height } = felix;
    const place = corners(stance.side, around, width, height)
      .map(([left, top]) => ({ left, top, right: left + width, bottom: top + height }))
      .find((area) => isOnScreen(area) && !taken.some((other) => overlap(area, other)));
    if (place) Object.assign(felix.style, { left: `${place.left}px`, top: `${place.top}px` });
    return place;
  });
}

/**
 * Where his top left corner might go on one side of the box, the best first.
 * @param {string} side
 * @param {DOMRect} box
 * @param {number} width
 * @param {number} height
 */
function corners(side, box, width, height) {
  if (side === "corner") return [[box.left + GAP, box.top + GAP]];
  if (side === "left" || side === "right") {
    const left = side === "left" ? box.left - GAP - width : box.right + GAP;
    return offsets(box.height - height).map((up) => [left, box.bottom - height - up]);
  }
  const top = side === "above" ? box.top - height : box.bottom + GAP;
  return offsets(box.width - width).map((along) => [box.left + along, top]);
}

/** @param {HTMLElement} box */
function writingIn(box) {
  return [...box.querySelectorAll("h2, p, dt, dd, li")].map((part) => {
    const words = new Range();
    words.selectNodeContents(part);
    return words.getBoundingClientRect();
  });
}

/** @param {number} slack */
function offsets(slack) {
  return Array.from({ length: Math.max(Math.floor(slack / STEP), 0) + 1 }, (_, n) => n * STEP);
}

/** @param {Area} area */
function isOnScreen({ left, top, right, bottom }) {
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}

/**
 * @param {Area} a
 * @param {Area} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
