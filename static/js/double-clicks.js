/**
 * The second click of a double click sends no form. It would find nothing left to do, and its answer
 * would take the place of the first's, which says what was done and may offer Undo.
 */

document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("form[method=post] button")) {
      event.preventDefault();
    }
  },
  true,
);
