/** `<game-date>` holds a date in UTC, since the server is not told the device's time zone. This moves it there. */

import { dateText } from "./writing.js";

class GameDate extends HTMLElement {
  connectedCallback() {
    const time = new Date(Number(this.dataset.at));
    const dateStyle = this.dataset.style === "long" ? "long" : "medium";
    if (time.getDate() !== time.getUTCDate()) this.textContent = dateText(Number(time), { dateStyle });
  }
}

customElements.define("game-date", GameDate);
