/** `<game-date>` holds a date in UTC, since the server is seldom told the device's time zone. This moves it there. */

import { dayAt, localDayAt } from "./daily/dates.js";
import { dayText } from "./writing.js";

class GameDate extends HTMLElement {
  connectedCallback() {
    const time = Number(this.dataset.at);
    const dateStyle = this.dataset.style === "long" ? "long" : "medium";
    if (localDayAt(time) !== dayAt(time)) this.textContent = dayText(localDayAt(time), { dateStyle });
  }
}

customElements.define("game-date", GameDate);
