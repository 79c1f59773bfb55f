/** Highlights, gravest first, to jump to, fix, post as comments or dismiss. */

/** @import { Highlight } from "../api/schema.js" */
/** @import { Findings } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./rows.js" */

import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { faultView } from "./diff.js";
import { t } from "./strings.js";
import { Worklist } from "./worklist.js";

const GRAVITY = { error: 2, suggestion: 1, info: 0 };

/**
 * @param {Assistant} assistant
 * @param {Findings} findings
 */
export function highlightList(assistant, findings) {
  const sureFixes = new Set(findings.highlights.filter(isSureFix).map(({ number }) => number));

  const mayEdit = () => assistant.tracker.access === "edit";
  const mayComment = () => assistant.tracker.access !== "read";

  /** @param {number[]} numbers Of someone who may only comment, the fixes become suggestions. */
  const fix = (numbers) => () =>
    list.write(numbers, (open) => assistant.fix(findings, open, !mayEdit()));

  /**
   * @param {Highlight} highlight
   * @returns {Item}
   */
  const item = (highlight) => ({
    numbers: [highlight.number],
    place: highlight.place,
    tone: highlight.severity,
    label: t(highlight.severity),
    content: () => [
      faultView(highlight.text_to_highlight, highlight.replacement),
      h("p", { class: "hint" }, highlight.comment),
    ],
    actions: () => [
      highlight.replacement !== null &&
        mayComment() &&
        button(t(mayEdit() ? "fix" : "suggest"), fix([highlight.number]), { class: "small" }),
      mayComment() &&
        button(t("comment"), () => list.comment([highlight.number]), { class: "quiet small" }),
      iconButton("close", t("dismiss"), () => list.setAside([highlight.number], true)),
    ],
  });

  /** @param {number[]} open */
  function actions(open) {
    if (open.length < 2 || !mayComment()) return [];
    const errors = open.filter((number) => sureFixes.has(number));
    return [
      errors.length > 0 &&
        mayEdit() &&
        button(t("fixErrors", { count: errors.length }), fix(errors), { class: "primary small" }),
      button(t("commentAll"), () => list.comment(open), { class: "small" }),
    ];
  }

  /** @type {Worklist} */
  const list = new Worklist(assistant, findings, {
    kind: "highlights",
    sections: [{ items: inOrder(findings).map(item) }],
    actions,
  });
  return list;
}

/** @param {Findings} findings */
function inOrder({ highlights, focus }) {
  /** @param {Highlight} highlight */
  const rank = ({ number, severity }) => (number === focus ? Infinity : GRAVITY[severity]);
  return highlights.toSorted((a, b) => rank(b) - rank(a));
}

/** @param {Highlight} highlight */
function isSureFix({ severity, replacement }) {
  return severity === "error" && replacement !== null;
}
