/** Between the API's offsets, which count code points, and the DOM's, which count UTF-16 units. */

/**
 * @param {string} text
 * @param {number} start
 * @param {number} [end]
 */
export function slice(text, start, end) {
  return [...text].slice(start, end).join("");
}

/** @param {string} text */
export function length(text) {
  return [...text].length;
}

/**
 * The offset in a paragraph's text of a point in the DOM, which may lie before or after it.
 *
 * @param {HTMLElement} paragraph
 * @param {Node} node
 * @param {number} nodeOffset
 */
export function offsetAt(paragraph, node, nodeOffset) {
  const range = new Range();
  range.selectNodeContents(paragraph);
  const side = range.comparePoint(node, nodeOffset);
  if (side < 0) return 0;
  if (side === 0) range.setEnd(node, nodeOffset);
  return length(range.toString());
}

/**
 * The point in the DOM of an offset in a paragraph's text.
 *
 * @param {HTMLElement} paragraph
 * @param {number} offset
 * @returns {[Node, number]}
 */
export function pointAt(paragraph, offset) {
  let units = slice(paragraph.textContent, 0, offset).length;
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (units < node.length) return [node, units];
    units -= node.length;
  }
  return [paragraph, paragraph.childNodes.length];
}
