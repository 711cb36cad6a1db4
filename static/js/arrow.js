/** The arrow that shows a move, on the table and in a review. */

/**
 * @param {{x: number, y: number}} from @param {{x: number, y: number}} to
 * @param {number} width A card's, which sets the arrow's thickness.
 */
export function arrowPath(from, to, width) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const unit = Math.max(3, width / 18);
  const [tail, neck, head] = [unit / 2, length - 5 * unit, 3 * unit];
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", `M0 ${-tail}L${neck} ${-unit}V${-head}L${length} 0 ${neck} ${head}V${unit}L0 ${tail}z`);
  path.setAttribute("transform", `translate(${from.x} ${from.y}) rotate(${angle})`);
  return path;
}
