/** Open comment threads, each behind a marker in the margin beside its paragraph. */

/** @import { ThreadLayout } from "../api/schema.js" */
/** @import { Sheet } from "./sheet.js" */

import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "./strings.js";

const MARKER_PIXELS = 26;

export class Margin {
  element = h("div", { class: "margin" });
  #sheet;
  #drawn = "[]";
  /** @type {{paragraphId: number, element: HTMLDetailsElement}[]} */
  #markers = [];

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    new ResizeObserver(() => this.#align()).observe(sheet.element);
  }

  /** @param {ThreadLayout[]} threads Those in other tabs are left out. */
  show(threads) {
    const here = threads
      .filter(({ paragraph_id }) => this.#sheet.line(paragraph_id))
      .sort((a, b) => a.paragraph_id - b.paragraph_id);
    if (JSON.stringify(here) !== this.#drawn) {
      this.#drawn = JSON.stringify(here);
      const groups = [...Map.groupBy(here, ({ paragraph_id }) => paragraph_id)];
      this.#markers = groups.map(([paragraphId, found]) => ({
        paragraphId,
        element: marker(found),
      }));
      fill(
        this.element,
        this.#markers.map(({ element }) => element),
      );
    }
    this.#align();
  }

  #align() {
    if (!this.#markers.length) return;
    const origin = this.element.getBoundingClientRect().top;
    const tops = this.#markers.map(
      ({ paragraphId }) => this.#sheet.line(paragraphId)?.getBoundingClientRect().top ?? 0,
    );
    let free = -Infinity;
    this.#markers.forEach(({ element }, index) => {
      // The cells of a row are level, and their markers must not hide each other.
      const top = Math.max(tops[index] ?? 0, free);
      free = top + MARKER_PIXELS;
      element.style.top = `${top - origin}px`;
    });
  }
}

/** @param {ThreadLayout[]} threads */
function marker(threads) {
  const label = t("comments", { count: threads.length });
  const element = h(
    "details",
    { name: "comments" },
    h("summary", { title: label, "aria-label": label }, icon("comment")),
    h("div", { class: "card threads", tabindex: 0 }, threads.map(threadView)),
  );
  element.onkeydown = (event) => {
    if (event.key !== "Escape" || !element.open) return;
    event.stopPropagation();
    element.open = false;
    element.querySelector("summary")?.focus();
  };
  return element;
}

/** @param {ThreadLayout} thread */
function threadView({ posts }) {
  const views = posts.map(({ author, text }) =>
    h("li", {}, h("strong", {}, author), h("p", { dir: "auto" }, text)),
  );
  return h("ul", { class: "rows" }, views);
}
