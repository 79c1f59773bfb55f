/** A document as a page of paper: it can be read, selected in, underlined and scrolled to a place. */

/** @import { DocumentLayout, Place, SelectedSpan } from "../api/schema.js" */
/** @import { Mark } from "../panel/host.js" */

import { fill, h, uniqueId } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { follower } from "./follow.js";
import { outline, tabStrip } from "./navigation.js";
import { slice } from "./offsets.js";
import { KeptSelection } from "./selection.js";
import { Sheet } from "./sheet.js";
import { t } from "./strings.js";

const TONES = /** @type {const} */ (["error", "suggestion", "info", "change"]);

export class Paper {
  #layout;
  /** @type {string | null} */
  #tabId = null;
  #sheet = new Sheet();
  #selection;
  #onSelection;
  /** @type {Map<Place, {tone: Mark["tone"], span: SelectedSpan | null}>} */
  #marks = new Map();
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
  );
  element = h("div", { class: "paper" }, this.#tabs, this.#scroller, this.#keys, this.#outline);

  /**
   * @param {DocumentLayout} layout
   * @param {string | null} tabId The tab to start at, if the document has it.
   * @param {() => void} onSelection
   */
  constructor(layout, tabId, onSelection) {
    this.#layout = layout;
    this.#onSelection = onSelection;
    this.#selection = new KeptSelection(this.#sheet, this.#scroller, () => {
      this.#paint("selection", this.#selection.spans);
      onSelection();
    });
    this.#draw(tabId);
  }

  get revision() {
    return this.#layout.revision_id;
  }

  selection() {
    return this.#selection.read(this.#layout.paragraphs);
  }

  clearSelection() {
    this.#selection.clear();
  }

  /** @param {DocumentLayout} layout A newer revision. */
  update(layout) {
    if (layout.revision_id !== null && layout.revision_id === this.revision) return;
    const follow = follower(this.#layout.paragraphs, layout.paragraphs);
    this.#layout = layout;
    this.#selection.carry(follow);
    for (const mark of this.#marks.values()) mark.span &&= follow(mark.span);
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
    const known = this.#marks;
    this.#marks = new Map(
      marks.map(({ place, tone }) => [
        place,
        known.get(place) ?? { tone, span: this.holds(place) ? place : null },
      ]),
    );
    this.#paintMarks();
  }

  /** @param {string | null} wanted */
  #draw(wanted) {
    const { tabs, paragraphs } = this.#layout;
    const tabId = (tabs.find(({ id }) => id === wanted) ?? tabs[0])?.id ?? null;
    const shown = paragraphs.filter((paragraph) => paragraph.tab_id === tabId);
    if (tabId !== this.#tabId) this.#scroller.scrollTop = 0;
    this.#tabId = tabId;
    this.#selection.release();
    this.#sheet.show(shown);
    fill(
      this.#tabs,
      tabStrip(tabs, tabId, (id) => this.#draw(id)),
    );
    const headings = outline(shown, (id) => this.#sheet.line(id)?.scrollIntoView());
    if (!headings?.isEqualNode(this.#outline.firstChild)) fill(this.#outline, headings);
    this.#paint("selection", this.#selection.spans);
    this.#paintMarks();
  }

  #paintMarks() {
    const byTone = Map.groupBy(this.#marks.values(), ({ tone }) => tone);
    for (const tone of TONES)
      this.#paint(tone, byTone.get(tone)?.flatMap(({ span }) => span ?? []) ?? []);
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
    CSS.highlights.set(name, new Highlight(...ranges));
  }

  /** @param {SelectedSpan} span */
  #flash(span) {
    const [line, text] = [this.#sheet.line(span.paragraph_id), this.#sheet.rangeOf(span)];
    if (!line || !text) return;
    // A paragraph can be taller than the window, so it is the text that is brought into view.
    const range = new Range();
    range.setStart(text.startContainer, text.startOffset);
    range.setEnd(text.endContainer, text.endOffset);
    line.scrollIntoView({ block: "nearest" });
    const { top } = range.getClientRects()[0] ?? line.getBoundingClientRect();
    const view = this.#scroller.getBoundingClientRect();
    this.#scroller.scrollBy(0, top - view.top - view.height / 3);

    for (const earlier of this.#sheet.element.querySelectorAll(".flash"))
      earlier.classList.remove("flash");
    // Asking for its animations applies the removal, so that the same paragraph can flash again.
    line.getAnimations();
    line.classList.add("flash");
  }
}
