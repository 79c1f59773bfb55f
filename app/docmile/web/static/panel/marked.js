/** @import { Props } from "../ui/dom.js" */

import { h } from "../ui/dom.js";

/**
 * A piece of a longer text, with whatever of it lies in some stretches inside `<mark>`s.
 *
 * @param {string} piece
 * @param {number} offset Where it starts in that text. All offsets count UTF-16 units.
 * @param {{start: number, end: number}[]} stretches
 * @param {Props} props
 * @returns {(Node | string)[]}
 */
export function marked(piece, offset, stretches, props) {
  const nodes = [];
  let done = 0;
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const [from, to] = [Math.max(start - offset, done), Math.min(end - offset, piece.length)];
    if (from >= to) continue;
    nodes.push(piece.slice(done, from), h("mark", props, piece.slice(from, to)));
    done = to;
  }
  return [...nodes, piece.slice(done)];
}
