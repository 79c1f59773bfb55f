/** @import { ChangeView, DiffPart } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { t } from "./strings.js";

/**
 * A change word by word, and then what it does to the formatting.
 *
 * @param {ChangeView} change
 */
export function changeView({ diff, formatting }) {
  return [diffView(diff), ...formatting.map((note) => h("p", { class: "formatting" }, note))];
}

/** @param {DiffPart[]} parts */
function diffView(parts) {
  return h("p", { class: "diff", dir: "auto" }, parts.map(partView));
}

/**
 * The text at fault, with its fix if it has one, between any words of context.
 *
 * @param {string} text
 * @param {string | null} replacement
 */
export function faultView(text, replacement, before = "", after = "") {
  if (replacement === null) {
    return h("p", { class: "diff", dir: "auto" }, before, h("mark", {}, text), after);
  }
  const parts = /** @type {const} */ ([
    { kind: "keep", text: before },
    { kind: "delete", text },
    { kind: "insert", text: replacement },
    { kind: "keep", text: after },
  ]);
  return diffView(parts.filter((part) => part.text));
}

/** @param {DiffPart} part */
function partView({ kind, text }) {
  if (kind === "keep") return text.replaceAll("\v", "\n");
  // Most screen readers say nothing of <del> and <ins>, and a changed break would not be seen.
  const label = t(kind === "delete" ? "deleted" : "inserted");
  const visible = text.replaceAll("\n", "¶\n").replaceAll("\v", "↵\n");
  return h(kind === "delete" ? "del" : "ins", { "data-label": label }, visible);
}
