/**
 * Builds an `<svg>` that assistive technology skips.
 *
 * @param {string} className
 * @param {string} viewBox
 * @param {string} drawing Markup of our own: never a player's text.
 * @returns {SVGSVGElement}
 */
export function picture(className, viewBox, drawing) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = drawing;
  return svg;
}
