/** Where the page is running. On an iPhone or iPad, a Home Screen app shares no cookies with the browser. */

export const isInstalled =
  Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;

// An iPad says that it is a Mac, but no Mac has a touch screen.
export const isIos =
  /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);
