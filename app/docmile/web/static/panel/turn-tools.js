/** The buttons under a reply: rate it, copy it, or keep it or its instruction. */

/** @import { ApplyResult, PastTurn } from "../api/schema.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Answer } from "./replies.js" */
/** @import { Question } from "./turn.js" */

import { iconButton } from "../ui/controls.js";
import { fill, h, safeUrl } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { announce, attempt, notice } from "../ui/states.js";
import { withoutCitations } from "./answer.js";
import { thumbs } from "./feedback.js";
import { newDocumentLink } from "./places.js";
import { t } from "./strings.js";

const TITLE_CHARACTERS = 100;

/**
 * @param {Assistant} assistant
 * @param {Question} question
 * @param {Answer} result
 * @param {PastTurn["rating"]} rating
 * @param {HTMLElement} shown The answer, to select if the clipboard is refused.
 */
export function turnTools(assistant, question, result, rating, shown) {
  const outlet = h("div", { class: "stack" });
  const text = withoutCitations(result.answer);
  /** @type {string | null} */
  let savedAt = null;

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      getSelection()?.selectAllChildren(shown);
      throw new Problem(t("cannotCopy"));
    }
    confirm(t("copied"));
  }

  /** Once for each reply: pressing again only shows the link. */
  async function saveAsDocument() {
    const title = [...question.instruction].slice(0, TITLE_CHARACTERS).join("");
    savedAt ??= addressOf(await assistant.createDocument(title, text.replaceAll("\n", "\n\n")));
    confirm(t("savedAsDocument"), newDocumentLink(savedAt));
  }

  async function saveInstruction() {
    await question.save();
    confirm(t("instructionSaved"));
  }

  /**
   * @param {string} done
   * @param {Node} [link]
   */
  function confirm(done, link) {
    announce(done);
    fill(outlet, notice("success", done), link);
    outlet.scrollIntoView({ block: "nearest" });
  }

  /** @type {(icon: IconName, label: string, action: () => unknown) => HTMLElement} */
  const tool = (icon, label, action) => iconButton(icon, label, () => attempt(outlet, action));
  const isProse = !result.highlights.length;
  // A reply that neither cites nor comes from a model only says what Docmile can or cannot do.
  const isWorthSaving = !result.changes.length && result.citations.length + result.usage.calls > 0;
  const buttons = h(
    "div",
    { class: "turn-tools" },
    thumbs((given) => assistant.rate(result, given), outlet, rating),
    isProse && tool("copy", t("copy"), copy),
    isProse && isWorthSaving && tool("document", t("saveAsDocument"), saveAsDocument),
    tool("bookmark", t("saveInstruction"), saveInstruction),
  );
  return [buttons, outlet];
}

/** @param {ApplyResult} created */
function addressOf({ address, rejected }) {
  const href = safeUrl(address);
  if (!href) throw new Problem(rejected.map(({ message }) => message).join(" "));
  return href;
}
