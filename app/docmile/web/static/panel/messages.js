/** Warnings and refusals, which the server has already put into words. */

/** @import { Message } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { notice, pagedList } from "../ui/states.js";
import { paragraphLink } from "./places.js";
import { t } from "./strings.js";

const FEW = 3;

/**
 * One notice for each different message, or one list if there are many.
 *
 * @param {"info" | "warning" | "error"} tone
 * @param {Message[]} messages
 */
export function messageNotices(tone, messages) {
  const texts = [...new Set(messages.map(({ message }) => message))];
  if (texts.length <= FEW) return texts.map((text) => notice(tone, text));
  const list = h(
    "div",
    { class: "many", tabindex: 0 },
    pagedList(texts, (text) => h("li", {}, text)),
  );
  return [notice(tone, list)];
}

/**
 * The changes that the validator turned down, and why.
 *
 * @param {Message[]} rejected
 * @param {boolean} open
 */
export function rejections(rejected, open) {
  return h(
    "details",
    { class: "rejections", open },
    h("summary", {}, t("rejected", { count: rejected.length })),
    pagedList(rejected, ({ message, paragraph_id }) =>
      h("li", {}, message, paragraph_id !== null && paragraphLink(paragraph_id)),
    ),
  );
}
