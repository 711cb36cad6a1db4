// Evaluated in a page by checks.py.
() => {
  function settle() {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  }

  async function violations() {
    settle();
    const rules = { "target-size": { enabled: true } };
    const { violations } = await axe.run(document, { rules, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  }

  function isSpilling(text) {
    const range = document.createRange();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    let holder = text.parentElement;
    while (/^(inline|contents)$/.test(getComputedStyle(holder).display)) holder = holder.parentElement;
    const room = (holder.closest("button, .button, label") ?? holder).getBoundingClientRect();
    const [left, right] = [Math.max(room.left, 0), Math.min(room.right, document.documentElement.clientWidth)];
    const isCut = getComputedStyle(holder).overflowY === "hidden" && holder.scrollHeight > holder.clientHeight + 2;
    return ink.width && (ink.left < left - 2 || ink.right > right + 2 || isCut);
  }

  function spills() {
    settle();
    const { scrollWidth, clientWidth } = document.documentElement;
    const found = scrollWidth > clientWidth ? ["the page scrolls sideways"] : [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
      const parent = text.parentElement;
      const isSeen = !parent.closest(".unseen, .first-stop, textarea, option") && parent.checkVisibility();
      if (text.data.trim() && isSeen && isSpilling(text)) found.push(text.data.trim());
    }
    return found;
  }

  /** All that the page shows or says, or holds ready to. */
  function texts() {
    const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
    const roots = [document, ...[...document.querySelectorAll("template")].map(({ content }) => content)];
    const elements = roots.flatMap((root) => [...root.querySelectorAll(":not(script)")]);
    const spoken = ["aria-label", "aria-valuetext", "alt", "title", "placeholder"];
    return [
      ...Object.values(words).flatMap((entry) => (typeof entry === "string" ? entry : Object.values(entry))),
      ...elements.flatMap((element) => spoken.map((name) => element.getAttribute(name) ?? "")),
      ...elements.map(({ childNodes }) => [...childNodes].map((node) => node.data ?? "").join(" ")),
    ];
  }

  window.checks = { violations, spills, texts };
}
