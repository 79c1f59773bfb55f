/** An answer's plain text as paragraphs and lists, with each `[[§ID]]` as a link. */

import { h } from "../ui/dom.js";
import { t } from "./strings.js";

const CITATION = /\s*\[\[§(\d+)\]\]/;
const BULLET = /^\s*[-*•]\s+/;

/**
 * @param {string} text
 * @param {(paragraphId: number) => Node} citation
 */
export function answerBlocks(text, citation) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const line of text.split("\n").filter((line) => line.trim())) {
    const pieces = line.replace(BULLET, "").split(CITATION);
    const content = pieces.map((piece, index) => (index % 2 ? citation(Number(piece)) : piece));
    if (!BULLET.test(line)) {
      blocks.push(h("p", { dir: "auto" }, content));
      continue;
    }
    if (blocks.at(-1)?.localName !== "ul") blocks.push(h("ul"));
    blocks.at(-1)?.append(h("li", { dir: "auto" }, content));
  }
  return blocks;
}

/**
 * A paragraph's number: a link, or only a label while there is nowhere to go yet.
 *
 * @param {number} id
 * @param {(() => unknown) | null} [reveal]
 */
export function paragraphLink(id, reveal) {
  if (!reveal) return h("span", { class: "citation" }, `§${id}`);
  const label = t("goToParagraph", { id: String(id) });
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    reveal();
  };
  const props = { class: "citation", href: `#${id}`, title: label, "aria-label": label, onclick };
  return h("a", props, `§${id}`);
}

/**
 * The answer as it should be read aloud.
 *
 * @param {string} text
 */
export function withoutCitations(text) {
  return text.replace(new RegExp(CITATION, "g"), "");
}
