/** Proposed changes, to accept as edits or as suggestions. */

/** @import { ChangeView } from "../api/schema.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./worklist.js" */

import { button, iconButton } from "../ui/controls.js";
import { notice } from "../ui/states.js";
import { changeView } from "./diff.js";
import { messageNotices } from "./messages.js";
import { t } from "./strings.js";
import { Worklist } from "./worklist.js";

const REASONS = /** @type {const} */ (["typo", "accent", "grammar", "diacritic"]);

/**
 * @param {Assistant} assistant
 * @param {Answer} result
 * @param {() => unknown} askAgain
 */
export function changeList(assistant, result, askAgain) {
  const confirming = result.requires_confirmation;
  const alone = result.changes.length === 1;

  /**
   * @param {number[]} numbers
   * @param {boolean} suggest
   */
  const accept = (numbers, suggest) => () =>
    list.write(() => assistant.accept(result, numbers, suggest));

  /**
   * @param {ChangeView} change
   * @returns {Item}
   */
  const item = (change) => ({
    number: change.number,
    place: change.place,
    tone: "change",
    label: t(REASONS.find((known) => known === change.reason) ?? "change"),
    content: () => [...changeView(change), ...messageNotices("warning", change.warnings)],
    actions: () => [
      button(t(confirming ? "confirm" : "accept"), accept([change.number], false), {
        class: alone ? "primary small" : "small",
      }),
      button(t("suggest"), accept([change.number], true), { class: "quiet small" }),
      iconButton("close", t("discard"), () => list.settle([change.number], "discarded")),
    ],
  });

  /** @param {number[]} open */
  function anotherVersion(open) {
    list.settle(open, "discarded");
    askAgain();
  }

  /** @param {number[]} open */
  const actions = (open) => [
    open.length > 1 &&
      button(t(confirming ? "confirmAll" : "acceptAll"), accept(open, false), {
        class: "primary small",
      }),
    open.length > 1 && button(t("suggestAll"), accept(open, true), { class: "small" }),
    open.length > 0 &&
      result.intent.mode === "REWRITE" &&
      button(t("anotherVersion"), () => anotherVersion(open), {
        icon: "refresh",
        class: "quiet small",
      }),
  ];

  /** @type {Worklist} */
  const list = new Worklist(assistant, result, {
    title: t("changes"),
    preface: confirming && notice("info", t("confirmFirst")),
    items: result.changes.map(item),
    actions,
  });
  if (result.edit_id) list.written(result.edit_id, result.applied, false);
  return list;
}
