/** Highlights, by kind and gravest first, to jump to, fix, post as comments or dismiss. */

/** @import { Highlight } from "../api/schema.js" */
/** @import { Findings } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./rows.js" */

import { button, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { faultView } from "./diff.js";
import { paragraphLink } from "./places.js";
import { relatedPlaces } from "./related.js";
import { t } from "./strings.js";
import { Worklist } from "./worklist.js";

const CHECKS = /** @type {const} */ ([
  "consistency",
  "model",
  "proofreading",
  "style",
  "structure",
  "mention",
]);
const GRAVITY = { error: 2, suggestion: 1, info: 0 };

/**
 * @param {Assistant} assistant
 * @param {Findings} findings
 */
export function highlightList(assistant, findings) {
  const sureFixes = new Set(findings.highlights.filter(isSureFix).map(({ number }) => number));

  const mayEdit = () => assistant.tracker.access === "edit";
  const mayComment = () => assistant.tracker.access !== "read";

  /**
   * Of someone who may only comment, the fixes become suggestions.
   *
   * @param {number[]} numbers
   * @param {number} [mend]
   */
  const fix = (numbers, mend) => () =>
    list.write(numbers, (open) => assistant.fix(findings, open, !mayEdit(), mend));

  /** @param {Highlight} highlight */
  const mendButtons = ({ number, place: own, mends }) =>
    mends.map(({ place, replacement }, index) => {
      const choice = button("", fix([number], index + 1), { icon: "pen", class: "small mend" });
      choice.title = t(mayEdit() ? "fix" : "suggest");
      if (place.paragraph_id === own.paragraph_id && place.text === own.text && replacement) {
        choice.append(faultView("", replacement));
      } else {
        choice.append(faultView(place.text, replacement), paragraphLink(place.paragraph_id));
      }
      return choice;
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
      relatedPlaces(highlight, (place) => list.attempt(() => assistant.reveal(findings, place))),
    ],
    actions: () => [
      ...(mayComment() ? mendButtons(highlight) : []),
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
    sections: byCheck(findings).map(({ title, found }) => ({ title, items: found.map(item) })),
    actions,
  });
  return list;
}

/**
 * By check, those of substance first, unless another holds the finding that was asked for.
 *
 * @param {Findings} findings
 */
function byCheck({ highlights, focus }) {
  /** @param {Highlight} highlight */
  const rank = ({ number, severity }) => (number === focus ? 3 : GRAVITY[severity]);
  const sorted = highlights.toSorted((a, b) => rank(b) - rank(a));
  const groups = Map.groupBy(sorted, ({ check }) => check ?? "mention");
  const first = CHECKS.filter((check) => groups.get(check)?.[0]?.number === focus);
  return [...new Set([...first, ...CHECKS])].flatMap((check) => {
    const found = groups.get(check);
    return found ? [{ title: groups.size > 1 ? t(check) : undefined, found }] : [];
  });
}

/** @param {Highlight} highlight */
function isSureFix({ severity, replacement }) {
  return severity === "error" && replacement !== null;
}
