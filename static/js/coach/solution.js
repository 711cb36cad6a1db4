// A solution: the viewer, and buttons that copy its notation and its link.

import { copy } from "../clipboard.js";
import { Viewer } from "./viewer.js";

new Viewer();

const news = document.getElementById("copied");
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    news.textContent = "";
    if (await copy(document.getElementById(button.dataset.copy))) news.textContent = news.dataset.copied;
  });
}
