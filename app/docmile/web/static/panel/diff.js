/** Changes and faults as text with its deletions and insertions. */

/** @import { ChangeView, DiffPart, Message, MoveView } from "../api/schema.js" */

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { doubtedStretches } from "./doubts.js";
import { marked } from "./marked.js";
import { t } from "./strings.js";

const LONG_CHARACTERS = 900;
const LONG_LINES = 12;

/** @param {string} text */
const isLong = (text) => text.length > LONG_CHARACTERS || text.split("\n").length > LONG_LINES;

/**
 * A change word by word, and then what it does to the formatting.
 *
 * @param {ChangeView} change
 */
export function changeView({ cell, diff, move, formatting, warnings }) {
  const notes = formatting.map(noteView);
  if (move) return [...notes, ...moveView(move)];
  const view = diffView(diff, warnings);
  // What is deleted or in doubt is never out of sight.
  const folds = isLong(view.textContent) && !view.querySelector("del, .meaning");
  const body = folds ? [...notes, ...folded(view)] : [view, ...notes];
  return [cell && h("p", { class: "hint", dir: "auto" }, cell), ...body];
}

/**
 * The text that moves, shown once, and then the numbers that change with it.
 *
 * @param {MoveView} move
 */
function moveView({ text, diff }) {
  const view = h("p", { class: "diff moved", dir: "auto" }, text.replaceAll("\v", "\n"));
  const others = h(
    "details",
    { class: "also", onclick: (event) => event.stopPropagation() },
    h("summary", {}, t("alsoChanges")),
    diffView(diff),
  );
  return [...(isLong(text) ? folded(view) : [view]), diff.length > 0 && others];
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
  const doubts = doubtedStretches(parts, warnings);
  const views = parts.flatMap((part, index) => partView(part, doubts[index] ?? []));
  return h("p", { class: "diff", dir: "auto" }, views);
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
 * @param {{start: number, end: number}[]} doubted
 */
function partView({ kind, text }, doubted) {
  const nodes = marked(text.replaceAll("\v", "\n"), 0, doubted, { class: "meaning" });
  if (kind === "keep") return nodes;
  // Most screen readers say nothing of <del> and <ins>, and a changed break would not be seen.
  const label = t(kind === "delete" ? "deleted" : "inserted");
  const visible = text.replaceAll("\n", "¶\n").replaceAll("\v", "↵\n");
  const content = visible === text ? nodes : visible;
  const props = { "data-label": label, class: text.includes("\n") && "paragraphs" };
  return [h(kind === "delete" ? "del" : "ins", props, content)];
}
