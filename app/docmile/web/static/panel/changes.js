/** Proposed changes, to accept as edits or as suggestions. */

/** @import { ChangeView } from "../api/schema.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Item } from "./rows.js" */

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
    list.write(numbers, (open) => assistant.accept(result, open, suggest));
  const mayEdit = () => assistant.tracker.access === "edit";
  const maySuggest = () => assistant.tracker.access !== "read";

  /**
   * @param {ChangeView} change
   * @returns {Item}
   */
  const item = (change) => ({
    numbers: [change.number],
    place: change.place,
    tone: "change",
    label: t(REASONS.find((known) => known === change.reason) ?? "change"),
    content: () => [...changeView(change), ...messageNotices("warning", change.warnings)],
    actions: () => [
      mayEdit() &&
        button(t(confirming ? "confirm" : "accept"), accept([change.number], false), {
          class: alone ? "primary small" : "small",
        }),
      maySuggest() && button(t("suggest"), accept([change.number], true), { class: "quiet small" }),
      iconButton("close", t("discard"), () => list.setAside([change.number], true)),
    ],
  });

  /** @param {number[]} open */
  async function anotherVersion(open) {
    await list.setAside(open, true);
    askAgain();
  }

  /** @param {number[]} open */
  const actions = (open) => [
    open.length > 1 &&
      mayEdit() &&
      button(t(confirming ? "confirmAll" : "acceptAll"), accept(open, false), {
        class: "primary small",
      }),
    open.length > 1 &&
      maySuggest() &&
      button(t("suggestAll"), accept(open, true), { class: "small" }),
    open.length > 0 &&
      result.intent.mode === "REWRITE" &&
      button(t("anotherVersion"), () => anotherVersion(open), {
        icon: "refresh",
        class: "quiet small",
      }),
  ];

  /** @type {Worklist} */
  const list = new Worklist(assistant, result, {
    kind: "changes",
    preface: confirming && notice("info", t("confirmFirst")),
    sections: [{ items: result.changes.map(item) }],
    actions,
  });
  return list;
}
