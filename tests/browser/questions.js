// Evaluated on a table by test_questions.py. Lists each answer that opens where a button that asks for it lies.
() => {
  const every = (selector, within) => [...within.querySelectorAll(selector)];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  /** The buttons that have an action, with their places once the holder has come to rest. */
  function measure(holder) {
    for (const animation of holder.getAnimations()) animation.finish();
    const buttons = every("[data-action]", holder).filter((button) => button.offsetWidth);
    return buttons.map((button) => ({ action: button.dataset.action, box: button.getBoundingClientRect() }));
  }

  /** With its optional parts as they are, and then all showing; as a script opens it, and as the server does. */
  function inSheet(name) {
    const sheet = document.getElementById(`${name}-box`);
    const optional = every("[hidden]", sheet);
    return [false, true].flatMap((hidden) => {
      for (const part of optional) part.hidden = hidden;
      return ["showModal", "show"].flatMap((open) => {
        sheet[open]();
        const found = measure(sheet);
        sheet.close();
        return found;
      });
    });
  }

  function inDeadEnd(kind, without) {
    const box = document.getElementById(`${kind}-box`).content.querySelector("dialog").cloneNode(true);
    for (const part of every(`[data-needs="${without}"]`, box)) part.remove();
    document.getElementById("board").append(box);
    const found = measure(box);
    box.remove();
    return found;
  }

  const openers = {
    toolbar: measure(document.querySelector(".toolbar")),
    menu: inSheet("menu"),
    box: ["lost", "stuck"].flatMap((kind) => ["way-back", "no-way-back"].flatMap((part) => inDeadEnd(kind, part))),
  };
  const found = { pairs: 0, overlaps: [] };
  for (const question of ["new", "restart", "resign"]) {
    const answers = inSheet(question);
    for (const [place, buttons] of Object.entries(openers)) {
      for (const opener of buttons.filter(({ action }) => action === question)) {
        found.pairs += answers.length;
        const under = answers.filter(({ box }) => overlap(box, opener.box));
        found.overlaps.push(...under.map(({ action }) => `${action} under ${question} in the ${place}`));
      }
    }
  }
  return { ...found, overlaps: [...new Set(found.overlaps)] };
};
