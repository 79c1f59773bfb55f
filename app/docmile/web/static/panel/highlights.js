/** Highlights, gravest first, to jump to, fix, post as comments or dismiss. */

/** @import { Highlight } from "../api/schema.js" */
/** @import { Findings } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./worklist.js" */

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

  /** @param {number[]} numbers */
  const fix = (numbers) => () => list.write(() => assistant.fix(findings, numbers));

  /** @param {number[]} numbers */
  const comment = (numbers) => () =>
    list.run(async () => {
      const { posted, rejected } = await assistant.comment(findings, numbers);
      list.settle(posted, "commented");
      if (posted.length) list.report(t("commentedCount", { count: posted.length }));
      list.explain(rejected);
    });

  /** @param {Highlight} highlight */
  const dismiss = ({ number, key }) =>
    list.run(async () => {
      if (key) await assistant.dismiss(key);
      list.settle([number], "dismissed");
    });

  /**
   * @param {Highlight} highlight
   * @returns {Item}
   */
  const item = (highlight) => ({
    number: highlight.number,
    place: highlight.place,
    tone: highlight.severity,
    label: t(highlight.severity),
    content: () => [
      faultView(highlight.text_to_highlight, highlight.replacement),
      h("p", { class: "hint" }, highlight.comment),
    ],
    actions: () => [
      highlight.replacement !== null &&
        button(t("fix"), fix([highlight.number]), { class: "small" }),
      button(t("comment"), comment([highlight.number]), { class: "quiet small" }),
      iconButton("close", t("dismiss"), () => dismiss(highlight)),
    ],
  });

  /** @param {number[]} open */
  function actions(open) {
    if (open.length < 2) return [];
    const errors = open.filter((number) => sureFixes.has(number));
    return [
      errors.length > 0 &&
        button(t("fixErrors", { count: errors.length }), fix(errors), { class: "primary small" }),
      button(t("commentAll"), comment(open), { class: "small" }),
    ];
  }

  /** @type {Worklist} */
  const list = new Worklist(assistant, findings, {
    title: t("highlights"),
    items: inOrder(findings).map(item),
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
