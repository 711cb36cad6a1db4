/** Turns the screen reader mode on or off, as the Settings page would. */

import * as chosen from "../offline/settings.js";
import { tellEveryTab } from "../sync/news.js";
import { byId, focus, isReading } from "../table/dom.js";

export async function switchMode() {
  const value = isReading() ? "off" : "on";
  chosen.choose("reader", value);
  // Only a page that was made in the mode, or for use offline, has the field.
  const hasField = Boolean(byId("command"));
  if (hasField) {
    tellEveryTab("setting", { name: "reader", value });
    document.documentElement.dataset.reader = value;
    if (value === "on") focus(byId("command"));
  }
  await chosen.send();
  if (!hasField) location.reload();
}
