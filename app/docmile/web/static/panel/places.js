/** How the panel names a place: by its paragraph's number, its first words or its address. */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { t } from "./strings.js";

const EXCERPT = /^.{0,160}/su;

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
 * The start of a text, on one line.
 *
 * @param {string} text
 */
export function excerpt(text) {
  const [start = ""] = EXCERPT.exec(text) ?? [];
  return start.replace(/\s+/g, " ") + (start.length < text.length ? "…" : "");
}

/** @param {string} href Of a document or a tab that Docmile has made. */
export function newDocumentLink(href) {
  return h("a", { class: "address-link", href, target: "_blank" }, t("openNew"), icon("external"));
}
