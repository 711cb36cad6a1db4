/** @import { Sound } from "../../sound.js" */

import { settings } from "../dom.js";

/** Sounds are fetched only by those who want them. @param {Sound} name */
export function sound(name, delay = 0) {
  if (settings.sound !== "on") return;
  import("../../sound.js").then(({ play }) => setTimeout(play, delay, name)).catch(() => {});
}
