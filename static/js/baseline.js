/**
 * What the scripts need of a browser. In an older one, no module that imports this runs, and the
 * table plays by its forms. Half a script would catch the taps, and then fail to move the cards.
 */

// It came last of what they use: in Safari 15.4, Chrome 97 and Firefox 104.
if (!("findLast" in Array.prototype)) throw new Error("This browser is too old for FreeCell's scripts.");

// Safari has this from 16.
AbortSignal.timeout ??= (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
};
