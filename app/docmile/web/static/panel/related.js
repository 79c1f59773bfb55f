/** @import { Highlight, Place } from "../api/schema.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { excerpt, paragraphLink } from "./places.js";
import { t } from "./strings.js";

const LISTED = 3;

/**
 * The other places that a finding is about: the first few, and a button that steps through all.
 *
 * @param {Highlight} highlight
 * @param {(place: Place) => unknown} reveal
 */
export function relatedPlaces({ place, related }, reveal) {
  if (!related.length) return null;
  const places = [place, ...related];
  const position = h("span", { role: "status" });
  let current = 0;

  /** @param {number} index */
  function go(index) {
    current = index % places.length;
    position.textContent = t("placeOf", { number: current + 1, count: places.length });
    return reveal(places[current] ?? place);
  }

  const listed = related.slice(0, LISTED).map(({ paragraph_id, text }, index) =>
    h(
      "li",
      {},
      paragraphLink(paragraph_id, () => go(index + 1)),
      h("q", { dir: "auto" }, excerpt(text)),
    ),
  );
  const next = button(t("nextPlace"), () => go(current + 1), {
    icon: "arrow",
    class: "quiet small",
  });
  return h(
    "div",
    // A click on the row's text goes to the finding's own place.
    { class: "related", onclick: (event) => event.stopPropagation() },
    h("ul", { class: "rows", "aria-label": t("related") }, listed),
    h("div", { class: "aside" }, next, position),
  );
}
