/** Offers the player's own midnight beside the daily deal, on the first day that it would matter. */

import { byId, every } from "../dom.js";
import * as choices from "../offline/settings.js";
import { tell, tellEveryTab } from "../sync/news.js";
import * as storage from "../sync/storage.js";
import { dayText } from "../writing.js";
import { wonDays } from "./crowns.js";
import { addDays, dayAt, localDayAt } from "./dates.js";
import { serverTime } from "./held.js";
import { isOwn, keepZone } from "./midnight.js";

const OFFERED = "freecell.midnight"; // the device's date then, or "answered"

const line = byId("own-midnight");

function isDue() {
  const [here, offered] = [localDayAt(serverTime()), storage.read(OFFERED)];
  const isDecided = isOwn() || storage.read("freecell.settings")?.midnight;
  return !isDecided && here !== dayAt(serverTime()) && (offered ?? here) === here;
}

/** And a streak would end before it. Home then leads to that day's deal. */
function skipsADay() {
  const [here, won] = [localDayAt(serverTime()), wonDays()];
  return won.includes(addDays(here, -2)) && !won.includes(addDays(here, -1));
}

/** @param {boolean} isAccepted */
async function answer(isAccepted) {
  storage.write(OFFERED, "answered");
  line.hidden = true;
  (byId("daily-play") ?? byId("title")).focus();
  if (!isAccepted) return;
  choices.choose("midnight", "own");
  tellEveryTab("setting", { name: "midnight", value: "own" });
  keepZone();
  await choices.send();
  if (byId("board")) location.assign(skipsADay() ? "/" : "/daily/");
  else tell("midnight", null);
}

if (isDue()) {
  const here = localDayAt(serverTime());
  storage.write(OFFERED, here);
  const [sentence] = every("p", line);
  sentence.textContent = sentence.textContent.replace("{}", dayText(here, { month: "long", day: "numeric" }));
  line.hidden = false;
  for (const button of every("button", line))
    button.addEventListener("click", () => answer(button.getAttribute("value") === "own"));
}
