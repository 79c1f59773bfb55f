/** @import { ChangeView, DiffPart, Message } from "../api/schema.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { marked } from "./marked.js";
import { t } from "./strings.js";

const LONG = 900;

/**
 * A change word by word, and then what it does to the formatting.
 *
 * @param {ChangeView} change
 */
export function changeView({ cell, diff, formatting, warnings }) {
  const notes = formatting.map(noteView);
  const view = diffView(diff, warnings);
  // What is deleted or in doubt is never out of sight.
  const folds = (view.textContent ?? "").length > LONG && !view.querySelector("del, .meaning");
  const body = folds ? [...notes, ...folded(view)] : [view, ...notes];
  return [cell && h("p", { class: "hint", dir: "auto" }, cell), ...body];
}

/**
 * A note on formatting, with a sample of any colour that it names by its code.
 *
 * @param {string} note
 */
export function noteView(note) {
  const colour = /#[\da-f]{6}$/i.exec(note)?.[0];
  const sample = colour && h("span", { class: "swatch" });
  if (sample) sample.style.background = colour;
  return h("p", { class: "formatting" }, note, sample);
}

/**
 * Only the start, until more is asked for: a copy of a document would bury its warnings and buttons.
 *
 * @param {HTMLElement} view
 */
function folded(view) {
  const unfold = () => {
    view.classList.remove("folded");
    view.tabIndex = -1;
    view.focus({ preventScroll: true });
    more.remove();
  };
  const more = h("div", {}, button(t("showWhole"), unfold, { icon: "chevron", class: "small" }));
  more.onclick = (event) => event.stopPropagation();
  view.classList.add("folded");
  return [view, more];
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
