/**
 * What is selected in the document. The browser forgets its selection once the user types an
 * instruction, so this one is kept, and painted, until it is cleared.
 */

/** @import { ParagraphLayout, SelectedSpan } from "../api/schema.js" */
/** @import { Selection } from "../panel/host.js" */
/** @import { Sheet } from "./sheet.js" */

import { Problem } from "../ui/problem.js";
import { slice } from "./offsets.js";
import { t } from "./strings.js";

export class KeptSelection {
  /** @type {SelectedSpan[]} */
  spans = [];
  #lost = false;
  #sheet;
  #scroller;
  #onChange;

  /**
   * @param {Sheet} sheet
   * @param {HTMLElement} scroller
   * @param {() => void} onChange
   */
  constructor(sheet, scroller, onChange) {
    this.#sheet = sheet;
    this.#scroller = scroller;
    this.#onChange = onChange;
    document.addEventListener("selectionchange", () => this.#adopt());
    sheet.element.addEventListener("click", () => getSelection()?.isCollapsed && this.clear());
    scroller.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {ParagraphLayout[]} paragraphs
   * @returns {Selection | null}
   */
  read(paragraphs) {
    if (this.#lost) throw new Problem(t("selectionLost"));
    if (!this.spans.length) return null;
    const text = this.spans
      .map(({ paragraph_id, start, end }) =>
        slice(paragraphs[paragraph_id - 1]?.text ?? "", start, end),
      )
      .join("\n");
    return { value: { spans: this.spans, text }, text };
  }

  clear() {
    this.release();
    this.#set([]);
  }

  /** Drops the browser's own selection, which redrawing the page would distort. */
  release() {
    if (this.#range()) getSelection()?.removeAllRanges();
  }

  /** @param {(span: SelectedSpan) => SelectedSpan | null} follow */
  carry(follow) {
    const spans = this.spans.flatMap((span) => follow(span) ?? []);
    if (spans.length < this.spans.length) this.#lost = true;
    this.spans = this.#lost ? [] : spans;
  }

  #adopt() {
    const range = this.#range();
    const spans = range ? this.#sheet.spansOf(range) : [];
    if (spans.length) this.#set(spans);
  }

  #range() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
    return range?.intersectsNode(this.#sheet.element) ? range : null;
  }

  /** @param {SelectedSpan[]} spans */
  #set(spans) {
    this.spans = spans;
    this.#lost = false;
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape") this.clear();
    if (!event.altKey || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    const direction = event.key === "ArrowDown" ? 1 : -1;
    const edge = this.spans.at(direction > 0 ? -1 : 0);
    const line = edge
      ? this.#sheet.neighbour(edge.paragraph_id, direction)
      : this.#sheet.firstBelow(this.#scroller.getBoundingClientRect().top);
    if (!line) return;
    getSelection()?.selectAllChildren(line);
    this.#adopt();
    line.scrollIntoView({ block: "nearest" });
  }
}
