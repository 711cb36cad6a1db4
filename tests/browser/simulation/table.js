// Added to each page of a simulated device.

const skew = () => (location.protocol === "http:" ? Number(localStorage.getItem("skew")) : 0);
const trueNow = Date.now;
Date.now = () => trueNow() + skew();
Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + skew() });

// New deals at random. The story sets the number, so that its seed decides the deal.
Math.random = () => Number(localStorage.getItem("random"));

const cardsOf = (pile) => [...document.querySelectorAll(`[data-card][data-pile="${pile}"]`)];

window.simulated = {
  /** What the player sees of the table, or null on any other page. */
  look() {
    const board = document.querySelector("[data-board]");
    if (!board || (document.getElementById("shell") && !("laid" in document.documentElement.dataset))) return null;
    return {
      deal: Number(board.dataset.deal),
      version: Number(board.dataset.version),
      state: board.dataset.state,
      is_over: board.querySelector('[data-box="won"], [data-box="given-up"]') !== null,
      piles: Object.fromEntries([..."abcdh12345678"].map((pile) => [pile, cardsOf(pile).map((c) => c.dataset.card)])),
    };
  },

  /** Does it all in one task, unless the table has changed since it was seen. Returns the table then. */
  play(seen, moves) {
    if (JSON.stringify(this.look()) !== JSON.stringify(seen)) return null;
    for (const [source, target, count] of moves) {
      cardsOf(source).at(-count).click();
      (target !== "h" && cardsOf(target).length
        ? cardsOf(target).at(-1)
        : document.querySelector(`[data-slot="${target}"]`)
      ).click();
    }
    return this.look();
  },

  /** Presses a toolbar button, and answers any question. Returns the table that it was pressed on. */
  press(action, answer) {
    const seen = this.look();
    document.querySelector(`.toolbar [data-action="${action}"]`).click();
    const sheet = document.querySelector(".sheet[open]");
    if (answer) sheet?.querySelector(`[data-action="${answer}"]`).click();
    sheet?.close();
    return { ...seen, was_asked: sheet !== null };
  },

  /** Whether the server has the end of each log that this browser keeps. It sends nothing itself. */
  async hasCaughtUp() {
    const logs = Object.keys(localStorage)
      .filter((key) => key.startsWith("freecell.log."))
      .map((key) => JSON.parse(localStorage[key]).lines.findLast((line) => !line.includes(" hint ")));
    const everything = await (await fetch("/settings/export/")).text();
    return logs.every((line) => !line || everything.includes(line.split(" ")[0]));
  },
};
