// Evaluated in a page by checks.py.
() => {
  function settle() {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  }

  async function violations(options) {
    settle();
    const { violations } = await axe.run(document, { ...options, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.filter(({ target }) => !isNamedInKorean(id, target)).map(({ target }) => `${id}: ${target}`),
    );
  }

  /** A day's name has its number, as in "11월 1일", but axe looks for that as a word by itself. */
  function isNamedInKorean(id, [selector]) {
    const element = id === "label-content-name-mismatch" && document.querySelector(selector);
    return element && element.ariaLabel?.includes(` ${element.textContent.trim()}일`);
  }

  function isSpilling(text) {
    const range = document.createRange();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    let holder = text.parentElement;
    while (/^(inline|contents)$/.test(getComputedStyle(holder).display)) holder = holder.parentElement;
    const room = (holder.closest("button, .button, label") ?? holder).getBoundingClientRect();
    // A table's cell grows with its text, and then it is the table that leaves its panel.
    const panel = holder.closest(".panel");
    const outer = (panel ?? document.documentElement).getBoundingClientRect();
    const margin = panel ? Number.parseFloat(getComputedStyle(panel).paddingLeft) / 2 : 0;
    const left = Math.max(room.left, outer.left + margin, 0);
    const right = Math.min(room.right, outer.right - margin, document.documentElement.clientWidth);
    const isCut = getComputedStyle(holder).overflowY === "hidden" && holder.scrollHeight > holder.clientHeight + 2;
    return ink.width && (ink.left < left - 2 || ink.right > right + 2 || isCut);
  }

  /** A word that is broken over two lines fits its box, so it does not spill. Some scripts break anywhere. */
  function brokenWords(text) {
    const range = document.createRange();
    const words = text.data.matchAll(/(?:(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}])[\p{L}\p{M}]){2,}/gu);
    return [...words].flatMap(({ 0: word, index }) => {
      // The hyphen of a break that a translator allows is drawn as a part of the next letter.
      range.setStart(text, index + Number(text.data[index - 1] === "\u00ad"));
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()].filter(({ width }) => width > 1);
      return boxes.some(({ top }) => top > boxes[0].top + boxes[0].height / 2) ? [`broken: ${word}`] : [];
    });
  }

  // A month's grid scrolls, and a long name in a race's strip ends in an ellipsis.
  const UNMEASURED = ".unseen, .first-stop, textarea, option, .grid :is(td, th:not(:first-child)), .rivals bdi";

  function spills(withBrokenWords) {
    settle();
    const { scrollWidth, clientWidth } = document.documentElement;
    const found = scrollWidth > clientWidth ? ["the page scrolls sideways"] : [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
      const parent = text.parentElement;
      const isSeen = !parent.closest(UNMEASURED) && parent.checkVisibility();
      if (text.data.trim() && isSeen && isSpilling(text)) found.push(text.data.trim());
      if (isSeen && withBrokenWords) found.push(...brokenWords(text));
    }
    return found;
  }

  /** All that the page shows or says, or holds ready to. */
  function texts() {
    const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
    const roots = [document, ...[...document.querySelectorAll("template")].map(({ content }) => content)];
    const elements = roots.flatMap((root) => [...root.querySelectorAll(":not(script, noscript)")]);
    const spoken = ["aria-label", "aria-valuetext", "alt", "title", "placeholder"];
    return [
      ...Object.values(words).flatMap((entry) => (typeof entry === "string" ? entry : Object.values(entry))),
      ...elements.flatMap((element) => spoken.map((name) => element.getAttribute(name) ?? "")),
      ...elements.map(({ childNodes }) => [...childNodes].map((node) => node.data ?? "").join(" ")),
    ];
  }

  // A narrow screen shrinks controls, hides their labels and makes things scroll.
  const OF_LAYOUT = ["target-size", "button-name", "link-name", "scrollable-region-focusable"];

  window.checks = {
    violations: () => violations({ rules: { "target-size": { enabled: true } } }),
    violationsOfLayout: () => violations({ runOnly: OF_LAYOUT }),
    spills,
    spillsOrBreaks: () => spills(true),
    texts,
  };
}
