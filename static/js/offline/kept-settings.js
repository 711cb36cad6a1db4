// The service worker adds this to the pages that it keeps. It gives one the settings that were changed
// after it was kept: see settings.js. It is a classic script so that it runs before the first paint.

try {
  const page = document.documentElement.dataset;
  for (const [name, { value, saved }] of Object.entries(JSON.parse(localStorage["freecell.settings"] ?? "{}"))) {
    if (!saved || saved > Number(page.kept)) page[name] = value;
  }
} catch {
  // Storage is blocked or damaged, so the page's own settings stand.
}
