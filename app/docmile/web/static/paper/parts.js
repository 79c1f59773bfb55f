/** @import { DocumentLayout, ParagraphLayout } from "../api/schema.js" */

/**
 * A whole layout, from one that leaves out the parts which an earlier one has.
 *
 * @param {DocumentLayout} earlier
 * @param {DocumentLayout} partial
 * @returns {DocumentLayout}
 */
export function completed(earlier, partial) {
  const [earlierPart, newPart] = [reader(earlier.paragraphs), reader(partial.paragraphs)];
  const known = new Map(earlier.parts.map(({ digest, size }) => [digest, earlierPart(size)]));
  const paragraphs = partial.parts
    .flatMap(({ digest, size }) => known.get(digest) ?? newPart(size))
    .map((each, index) => (each.id === index + 1 ? each : { ...each, id: index + 1 }));
  return { ...partial, paragraphs };
}

/**
 * Gives the next so many paragraphs each time.
 *
 * @param {ParagraphLayout[]} paragraphs
 */
function reader(paragraphs) {
  let read = 0;
  return (/** @type {number} */ count) => paragraphs.slice(read, (read += count));
}
