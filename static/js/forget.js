// Runs once, after "Delete everything": browsers honour Clear-Site-Data only over HTTPS, if at all.
// It is a classic script so that it runs before the module that would send waiting moves.

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    const ours = Object.keys(window[name]).filter((key) => key.startsWith("freecell."));
    for (const key of ours) window[name].removeItem(key);
    localStorage.setItem("freecell.erased", document.currentScript?.dataset.erased ?? ""); // see sync/catch-up.js
  } catch {
    // Storage is blocked, so there is nothing in it.
  }
}

globalThis.caches?.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))));
