/** One tab's paragraphs on the screen, and the way between them and ranges of the DOM. */

/** @import { ParagraphLayout, SelectedSpan } from "../api/schema.js" */
/** @import { Block } from "./blocks.js" */

import { h } from "../ui/dom.js";
import { blocksOf, drawBlock } from "./blocks.js";
import { offsetAt, pointAt } from "./offsets.js";
import { t } from "./strings.js";

/** @type {WeakMap<object, string>} */
const looks = new WeakMap();

export class Sheet {
  element = h("div", { class: "sheet", "data-blank": t("blank") });
  /** @type {{key: string, element: HTMLElement}[]} */
  #blocks = [];
  /** @type {{id: number, element: HTMLElement}[]} In reading order. */
  #lines = [];
  /** @type {Map<number, HTMLElement>} */
  #byId = new Map();

  /**
   * Draws only the blocks that are not there yet, so that an edit costs little in a long document
   * and leaves the reader's place alone.
   *
   * @param {ParagraphLayout[]} paragraphs
   */
  show(paragraphs) {
    const spare = Map.groupBy(this.#blocks.toReversed(), ({ key }) => key);
    this.#lines = [];
    this.#blocks = blocksOf(paragraphs).map((block) => {
      const key = keyOf(block);
      const element = spare.get(key)?.pop()?.element ?? drawBlock(block);
      for (const [position, line] of linesIn(element)) {
        this.#lines.push({ id: block[0].id + position, element: line });
      }
      return { key, element };
    });
    this.#byId = new Map(this.#lines.map(({ id, element }) => [id, element]));
    for (const { element } of [...spare.values()].flat()) element.remove();
    this.#arrange();
    this.element.classList.toggle("blank", !paragraphs.some(({ text }) => text));
  }

  /** @param {number} paragraphId */
  line(paragraphId) {
    return this.#byId.get(paragraphId);
  }

  /**
   * Null if the span is in another tab.
   *
   * @param {SelectedSpan} span
   */
  rangeOf({ paragraph_id, start, end }) {
    const line = this.line(paragraph_id);
    if (!line) return null;
    const [startContainer, startOffset] = pointAt(line, start);
    const [endContainer, endOffset] = pointAt(line, end);
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  }

  /**
   * The text that a range covers, without the empty ends that a triple click adds.
   *
   * @param {Range} range
   * @returns {SelectedSpan[]}
   */
  spansOf(range) {
    const first = this.#firstLine((line) => range.comparePoint(line, line.childNodes.length) >= 0);
    const beyond = this.#firstLine((line) => range.comparePoint(line, 0) > 0);
    const spans = this.#lines.slice(first, beyond).map(({ id, element }) => ({
      paragraph_id: id,
      start: offsetAt(element, range.startContainer, range.startOffset),
      end: offsetAt(element, range.endContainer, range.endOffset),
    }));
    /** @param {SelectedSpan} span */
    const hasText = ({ start, end }) => start < end;
    return spans.slice(spans.findIndex(hasText), spans.findLastIndex(hasText) + 1);
  }

  /**
   * The nearest paragraph with text, going one way from another.
   *
   * @param {number} paragraphId
   * @param {1 | -1} direction
   */
  neighbour(paragraphId, direction) {
    const ahead = this.#lines.filter(({ id }) => Math.sign(id - paragraphId) === direction);
    if (direction < 0) ahead.reverse();
    return ahead.find(({ element }) => element.textContent.trim())?.element;
  }

  /**
   * The first paragraph with text that ends below a height in the viewport.
   *
   * @param {number} y
   */
  firstBelow(y) {
    const line = this.#lines[this.#firstLine((line) => line.getBoundingClientRect().bottom > y)];
    return line && this.neighbour(line.id - 1, 1);
  }

  /**
   * By bisection: the test must hold for every line after the first that passes it.
   *
   * @param {(line: HTMLElement) => boolean} test
   */
  #firstLine(test) {
    let [low, high] = [0, this.#lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const line = this.#lines[middle];
      if (line && test(line.element)) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #arrange() {
    let next = this.element.firstChild;
    for (const { element } of this.#blocks) {
      if (element === next) next = next.nextSibling;
      else this.element.insertBefore(element, next);
    }
  }
}

/**
 * Equal for blocks that look the same. Ids are left out, since every earlier edit shifts them.
 *
 * @param {Block} block
 */
function keyOf(block) {
  return block.map(lookOf).join();
}

/**
 * Worked out once for as long as a paragraph keeps its runs.
 *
 * @param {ParagraphLayout} paragraph
 */
function lookOf(paragraph) {
  const known = looks.get(paragraph.runs);
  if (known) return known;
  const look = JSON.stringify({ ...paragraph, id: null, text: null });
  looks.set(paragraph.runs, look);
  return look;
}

/**
 * Each paragraph's element in a block, with its position in it.
 *
 * @param {HTMLElement} block
 * @returns {[number, HTMLElement][]}
 */
function linesIn(block) {
  if (block.dataset.paragraph) return [[0, block]];
  /** @type {NodeListOf<HTMLElement>} */
  const lines = block.querySelectorAll("[data-paragraph]");
  return [...lines.entries()];
}
