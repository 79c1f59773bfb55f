/** A document as a page of paper: it can be read, selected in, underlined and scrolled to a place. */

/** @import { DocumentLayout, Place, SelectedSpan } from "../api/schema.js" */
/** @import { Mark } from "../panel/host.js" */

import { fill, h, uniqueId } from "../ui/dom.js";
import { recall, remember } from "../ui/preferences.js";
import { Problem } from "../ui/problem.js";
import { follower } from "./follow.js";
import { Margin } from "./margin.js";
import { outline, tabStrip } from "./navigation.js";
import { slice } from "./offsets.js";
import { completed } from "./parts.js";
import { KeptSelection } from "./selection.js";
import { Sheet } from "./sheet.js";
import { t } from "./strings.js";

const TONES = /** @type {const} */ (["error", "suggestion", "info", "change"]);

export class Paper {
  #layout;
  /** @type {string | null} */
  #tabId = null;
  #sheet = new Sheet();
  #margin = new Margin(this.#sheet);
  #selection;
  #onSelection;
  #onTab;
  /** @type {Mark[]} */
  #marks = [];
  #tabs = h("div");
  #outline = h("div", { class: "rail" });
  #keys = h("p", { class: "keys", id: uniqueId() }, t("keys"));
  #scroller = h(
    "div",
    {
      class: "desk",
      role: "region",
      tabindex: 0,
      "aria-label": t("document"),
      "aria-describedby": this.#keys.id,
    },
    this.#sheet.element,
    this.#margin.element,
  );
  element = h("div", { class: "paper" }, this.#tabs, this.#scroller, this.#keys, this.#outline);

  /**
   * @param {DocumentLayout} layout
   * @param {string | null} tabId The tab to start at, if the document has it.
   * @param {{onSelection(): void, onTab(tabId: string | null): void}} listeners
   */
  constructor(layout, tabId, { onSelection, onTab }) {
    this.#layout = layout;
    this.#onSelection = onSelection;
    this.#onTab = onTab;
    this.#selection = new KeptSelection(this.#sheet, this.#scroller, () => {
      this.#paint("selection", this.#selection.spans);
      onSelection();
    });
    this.#sheet.element.addEventListener("click", (event) => this.#markAt(event)?.open());
    this.#scroller.onscrollend = () =>
      remember(this.#scrollName(), String(this.#scroller.scrollTop), "sessionStorage");
    this.#draw(tabId);
  }

  get tabId() {
    return this.#tabId;
  }

  revision() {
    return this.#layout.revision_id;
  }

  parts() {
    return this.#layout.parts.map(({ digest }) => digest);
  }

  /** Goes to where the reader last was in this tab. The page must be on the screen. */
  resumeScroll() {
    this.#scroller.scrollTop = Number(recall(this.#scrollName(), "sessionStorage"));
  }

  selection() {
    return this.#selection.read(this.#layout.paragraphs);
  }

  clearSelection() {
    this.#selection.clear();
  }

  /** @param {DocumentLayout} news A later reading, without the parts that are known. */
  show(news) {
    const [earlier, layout] = [this.#layout, completed(this.#layout, news)];
    /** @param {DocumentLayout} each */
    const look = ({ tabs, parts, comments }) => JSON.stringify([tabs, parts, comments]);
    this.#layout = layout;
    if (look(layout) === look(earlier)) return;
    this.#selection.carry(follower(earlier.paragraphs, layout.paragraphs));
    this.#marks = [];
    this.#draw(this.#tabId);
    this.#onSelection();
  }

  /**
   * Whether the place's text is there in the revision on show.
   *
   * @param {Place} place
   */
  holds({ paragraph_id, start, end, text }) {
    const paragraph = this.#layout.paragraphs[paragraph_id - 1];
    return paragraph !== undefined && slice(paragraph.text, start, end) === text;
  }

  /** @param {Place} place */
  reveal(place) {
    if (!this.holds(place)) throw new Problem(t("placeLost"));
    if (place.tab_id !== this.#tabId) this.#draw(place.tab_id);
    const paragraph = this.#layout.paragraphs[place.paragraph_id - 1];
    this.#paint("revealed", place.text === paragraph?.text ? [] : [place]);
    this.#flash(place);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks;
    this.#paintMarks();
  }

  #scrollName() {
    return `scroll.${this.#layout.document_id}.${this.#tabId}`;
  }

  /**
   * The newest underline under a click that selected nothing.
   *
   * @param {MouseEvent} event
   */
  #markAt({ target, clientX: x, clientY: y }) {
    if (!(target instanceof Element) || target.closest("a") || !getSelection()?.isCollapsed) return;
    /** @param {DOMRect} box */
    const isHit = ({ left, right, top, bottom }) =>
      left <= x && x <= right && top <= y && y <= bottom;
    return this.#marks.findLast(({ span }) => {
      const text =
        this.#sheet.line(span.paragraph_id)?.contains(target) && this.#sheet.rangeOf(span);
      return text && [...live(text).getClientRects()].some(isHit);
    });
  }

  /** @param {string | null} wanted */
  #draw(wanted) {
    const { tabs, paragraphs, comments } = this.#layout;
    const tabId = (tabs.find(({ id }) => id === wanted) ?? tabs[0])?.id ?? null;
    const shown = paragraphs.filter((paragraph) => paragraph.tab_id === tabId);
    const isAnother = tabId !== this.#tabId;
    this.#tabId = tabId;
    this.#selection.release();
    this.#sheet.show(shown);
    this.#margin.show(comments);
    this.#paint("comment", comments);
    fill(
      this.#tabs,
      tabStrip(tabs, tabId, (id) => this.#draw(id)),
    );
    const headings = outline(shown, (id) => this.#sheet.line(id)?.scrollIntoView());
    if (!headings?.isEqualNode(this.#outline.firstChild)) fill(this.#outline, headings);
    this.#paint("selection", this.#selection.spans);
    this.#paintMarks();
    if (!isAnother) return;
    this.resumeScroll();
    if (tabs.length > 1) this.#onTab(tabId);
  }

  #paintMarks() {
    const byTone = Map.groupBy(this.#marks, ({ tone }) => tone);
    for (const tone of TONES) this.#paint(tone, byTone.get(tone)?.map(({ span }) => span) ?? []);
    this.#paint("revealed", []);
  }

  /**
   * Colours text through `::highlight(name)`, which leaves the DOM as it is.
   *
   * @param {string} name
   * @param {SelectedSpan[]} spans
   */
  #paint(name, spans) {
    const ranges = spans.flatMap((span) => this.#sheet.rangeOf(span) ?? []);
    // Any setting makes the browser go over the whole sheet.
    if (!ranges.length && !CSS.highlights.get(name)?.size) return;
    CSS.highlights.set(name, new Highlight(...ranges));
  }

  /** @param {SelectedSpan} span */
  #flash(span) {
    const [line, text] = [this.#sheet.line(span.paragraph_id), this.#sheet.rangeOf(span)];
    if (!line || !text) return;
    // A paragraph can be taller than the window, so it is the text that is brought into view.
    line.scrollIntoView({ block: "nearest" });
    const { top } = live(text).getClientRects()[0] ?? line.getBoundingClientRect();
    const view = this.#scroller.getBoundingClientRect();
    this.#scroller.scrollBy(0, top - view.top - view.height / 3);

    for (const earlier of this.#sheet.element.querySelectorAll(".flash"))
      earlier.classList.remove("flash");
    // Asking for its animations applies the removal, so that the same paragraph can flash again.
    line.getAnimations();
    line.classList.add("flash");
  }
}

/**
 * Only a live range can be measured.
 *
 * @param {StaticRange} text
 */
function live({ startContainer, startOffset, endContainer, endOffset }) {
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  return range;
}
