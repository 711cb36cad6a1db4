import"./pages-dom.js";import"./pages-store.js";import"./pages-writing.js";
