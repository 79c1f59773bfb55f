/** Ways around a document: its tabs, and the outline of the one on show. */

/** @import { ParagraphLayout, TabLayout } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { t } from "./strings.js";

/**
 * @param {TabLayout[]} tabs
 * @param {string | null} current
 * @param {(tabId: string | null) => void} open
 */
export function tabStrip(tabs, current, open) {
  if (tabs.length < 2) return null;
  const buttons = tabs.map(({ id, title, parent_id }) => {
    const props = {
      type: "button",
      class: parent_id && "child",
      "aria-current": id === current && "page",
    };
    return h("button", { ...props, onclick: () => open(id) }, title || t("document"));
  });
  return h("nav", { class: "tabs", "aria-label": t("tabs") }, buttons);
}

/**
 * @param {ParagraphLayout[]} paragraphs
 * @param {(paragraphId: number) => void} go
 */
export function outline(paragraphs, go) {
  const headings = paragraphs.filter(
    ({ kind, heading_level, text }) =>
      kind === "heading" && (heading_level ?? 1) <= 3 && text.trim(),
  );
  if (headings.length < 2) return null;
  const top = headings.reduce((top, { heading_level }) => Math.min(top, heading_level ?? 1), 3);
  const buttons = headings.map(({ id, heading_level, runs }) => {
    const text = runs.map((run) => (run.kind === "text" ? run.text : "")).join("");
    const props = {
      type: "button",
      value: id,
      "data-depth": (heading_level ?? 1) - top,
      title: text,
    };
    return text.trim() && h("button", { ...props, onclick: () => go(id) }, text);
  });
  return h(
    "nav",
    { class: "outline", "aria-label": t("outline") },
    h("p", { class: "eyebrow" }, t("outline")),
    buttons,
  );
}
