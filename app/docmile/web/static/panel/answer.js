/** An answer's plain text as paragraphs and lists, with each `[[§ID]]` as a link. */

import { h } from "../ui/dom.js";
import { marked } from "./marked.js";
import { t } from "./strings.js";

const CITATION = /\s*\[\[§(\d+)\]\]/;
/** A citation, or the text up to the next. */
const PIECE = new RegExp(`${CITATION.source}|.+?(?=${CITATION.source}|$)`, "g");
const BULLET = /^\s*[-*•]\s+/;

/**
 * @param {string} text
 * @param {(paragraphId: number) => Node} citation
 * @param {{start: number, end: number}[]} [unsupported] In code points.
 */
export function answerBlocks(text, citation, unsupported = []) {
  const characters = [...text];
  /** @param {number} offset */
  const units = (offset) => characters.slice(0, offset).join("").length;
  const doubts = unsupported.map(({ start, end }) => ({ start: units(start), end: units(end) }));
  const props = { class: "unsupported", "data-label": t("unsupported") };

  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const { 0: line, index: lineStart } of text.matchAll(/^.*\S.*$/gm)) {
    const bullet = BULLET.exec(line)?.[0] ?? "";
    const content = [...line.slice(bullet.length).matchAll(PIECE)].flatMap((piece) => {
      if (piece[1]) return [citation(Number(piece[1]))];
      return marked(piece[0], lineStart + bullet.length + piece.index, doubts, props);
    });
    if (!bullet) {
      blocks.push(h("p", { dir: "auto" }, content));
      continue;
    }
    if (blocks.at(-1)?.localName !== "ul") blocks.push(h("ul"));
    blocks.at(-1)?.append(h("li", { dir: "auto" }, content));
  }
  return blocks;
}

/**
 * The answer as it should be read aloud.
 *
 * @param {string} text
 */
export function withoutCitations(text) {
  return text.replace(new RegExp(CITATION, "g"), "");
}
