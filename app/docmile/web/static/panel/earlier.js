/** The menu of a document's earlier conversations. */

/** @import { ConversationSummary } from "../api/schema.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Conversation } from "./conversation.js" */

import { button, iconButton, menu } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { attempt, load, pagedList, timeAgo } from "../ui/states.js";
import { t } from "./strings.js";

/**
 * @param {Assistant} assistant
 * @param {Conversation} conversation
 */
export function earlierConversations(assistant, conversation) {
  const [list, outlet] = [h("div"), h("div")];
  const opener = iconButton("comment", t("earlierConversations"), () => {});
  const element = menu(opener, outlet, list);
  element.classList.add("earlier");
  opener.addEventListener("click", () => opener.ariaExpanded === "true" && load(list, content));

  async function content() {
    const found = await assistant.conversations();
    return found.length ? pagedList(found, row) : h("p", { class: "hint" }, t("noConversations"));
  }

  /** @param {ConversationSummary} summary */
  function row({ conversation_id, title, updated_at }) {
    async function open() {
      await conversation.open(conversation_id);
      if (opener.ariaExpanded === "true") opener.click();
      opener.focus();
    }
    const choice = button(title, () => attempt(outlet, open), { class: "quiet row" });
    choice.append(timeAgo(updated_at));
    choice.ariaCurrent = String(conversation_id === conversation.id);
    return h("li", {}, choice);
  }
  return element;
}
