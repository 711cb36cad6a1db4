/** A month is wider than a phone, so its grid opens with today in sight. */

import { byId, one } from "../dom.js";

const [grid, today] = [byId("grid"), one('#grid [aria-current="date"]')];
if (today) {
  const [frame, day] = [grid, today].map((each) => each.getBoundingClientRect());
  const hidden =
    document.dir === "rtl"
      ? Math.min(day.left - day.width - frame.left, 0)
      : Math.max(day.right + day.width - frame.right, 0);
  grid.scrollBy(hidden, 0);
}
