/** @import { ChangeView, DiffPart, Message } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { marked } from "./marked.js";
import { t } from "./strings.js";

/**
 * A change word by word, and then what it does to the formatting.
 *
 * @param {ChangeView} change
 */
export function changeView({ cell, diff, formatting, warnings }) {
  const notes = formatting.map((note) => h("p", { class: "formatting" }, note));
  return [cell && h("p", { class: "hint", dir: "auto" }, cell), diffView(diff, warnings), ...notes];
}

/**
 * @param {DiffPart[]} parts
 * @param {Message[]} [warnings] The words whose meaning they say has changed are marked.
 */
function diffView(parts, warnings = []) {
  const sides = [
    stretchesOf(
      parts,
      "delete",
      warnings.flatMap(({ old_text }) => old_text || []),
    ),
    stretchesOf(
      parts,
      "insert",
      warnings.flatMap(({ new_text }) => new_text || []),
    ),
  ];
  const views = parts.flatMap((part, index) =>
    partView(
      part,
      sides.flatMap((side) => side[index] ?? []),
    ),
  );
  return h("p", { class: "diff", dir: "auto" }, views);
}

/**
 * For each part, where in it some phrases of the old text, or of the new, are. A phrase may run
 * over several parts, and of its occurrences the one that is changed is meant.
 *
 * @param {DiffPart[]} parts
 * @param {"delete" | "insert"} side
 * @param {string[]} phrases
 */
function stretchesOf(parts, side, phrases) {
  let whole = "";
  const placed = parts.map(({ kind, text }) => {
    const start = whole.length;
    if (kind === "keep" || kind === side) whole += text;
    return { kind, start, end: whole.length };
  });
  /** @param {{start: number, end: number}} found */
  const isChanged = (found) =>
    placed.some(
      ({ kind, start, end }) => kind !== "keep" && start <= found.end && found.start <= end,
    );
  const stretches = phrases.flatMap((phrase) => occurrences(phrase, whole).find(isChanged) ?? []);
  return placed.map((part) =>
    part.start === part.end
      ? []
      : stretches.map(({ start, end }) => ({ start: start - part.start, end: end - part.start })),
  );
}

/**
 * @param {string} phrase
 * @param {string} text
 */
function occurrences(phrase, text) {
  const found = [];
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    found.push({ start: at, end: at + phrase.length });
  }
  return found;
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

/**
 * @param {DiffPart} part
 * @param {{start: number, end: number}[]} meant
 */
function partView({ kind, text }, meant) {
  const nodes = marked(text.replaceAll("\v", "\n"), 0, meant, { class: "meaning" });
  if (kind === "keep") return nodes;
  // Most screen readers say nothing of <del> and <ins>, and a changed break would not be seen.
  const label = t(kind === "delete" ? "deleted" : "inserted");
  const visible = text.replaceAll("\n", "¶\n").replaceAll("\v", "↵\n");
  const content = visible === text ? nodes : visible;
  return [h(kind === "delete" ? "del" : "ins", { "data-label": label }, content)];
}
