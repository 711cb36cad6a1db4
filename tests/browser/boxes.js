// Evaluated in a page by test_engines.py. Opens each dialog in turn, and lists what is wrong with its size.
() => {
  function faultsOf(box) {
    for (const animation of box.getAnimations()) animation.finish();
    const { left, top, right, bottom, width, height } = box.getBoundingClientRect();
    // With no height of its own and a free lower edge, a box is as tall as what is in it.
    box.style.bottom = box.style.height = "auto";
    const needed = box.getBoundingClientRect().height;
    box.style.bottom = box.style.height = "";
    const faults = {
      "is too small": width < 150 || height < 44,
      "is off the screen": left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1,
      [`is ${height} px tall, but needs ${needed}`]: Math.abs(height - needed) > 1,
      "scrolls sideways": box.scrollWidth > box.clientWidth + 1,
    };
    return Object.keys(faults).filter((fault) => faults[fault]);
  }

  const found = {};
  for (const box of document.querySelectorAll("dialog")) {
    const wasOpen = box.open;
    if (!wasOpen) box.showModal();
    found[box.dataset.box ?? box.id] = faultsOf(box);
    if (!wasOpen) box.close();
  }
  // The boxes that the script shows before the server has answered.
  for (const { id, content } of document.querySelectorAll("template")) {
    const box = content.querySelector("dialog")?.cloneNode(true);
    if (!box) continue;
    document.getElementById("board").append(box);
    found[id] = faultsOf(box);
    box.remove();
  }
  return found;
};
