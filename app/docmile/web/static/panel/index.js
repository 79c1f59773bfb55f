/** The assistant panel, as the web app and the add-on's sidebar both mount it. */

/** @import { Findings } from "./replies.js" */
/** @import { Host } from "./host.js" */

import { Api } from "../api/client.js";
import { iconButton, segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Assistant } from "./assistant.js";
import { Conversation } from "./conversation.js";
import { earlierConversations } from "./earlier.js";
import { HistoryView } from "./history.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} root Needs a height.
 * @param {Host} host
 */
export function mountPanel(root, host) {
  const api = new Api(host);
  const assistant = new Assistant(api, host);
  const conversation = new Conversation(api, assistant, host);
  const history = new HistoryView(assistant);
  const startAfresh = iconButton("plus", t("newConversation"), () => conversation.startAfresh());
  const earlier = earlierConversations(assistant, conversation);
  const selectionChanged = () => void conversation.chip.read();

  /** @param {"assistant" | "history"} view */
  function show(view) {
    conversation.element.hidden = startAfresh.hidden = earlier.hidden = view !== "assistant";
    history.element.hidden = view !== "history";
    if (view === "history") history.show();
  }

  const views = segmented(
    t("view"),
    { assistant: t("assistant"), history: t("history") },
    "assistant",
    show,
  );
  const bar = h(
    "div",
    { class: "panel-bar" },
    views,
    earlier,
    startAfresh,
    styleLink(host.baseUrl),
  );
  root.classList.add("panel");
  fill(root, bar, conversation.element, history.element);
  show("assistant");

  // Google's editor has no event for the selection, so look whenever the user turns to the panel.
  root.addEventListener("pointerenter", selectionChanged);
  window.addEventListener("focus", selectionChanged);
  selectionChanged();
  whenReturning(() => assistant.tracker.refresh().then(() => history.refresh()));
  root.addEventListener("wanted", () => views.querySelector("input")?.click());

  return {
    selectionChanged,
    refresh: () => assistant.tracker.read(),
    /** @param {Findings} findings */
    showFindings: (findings) => conversation.showFindings(findings),
  };
}

/**
 * People edit in Google Docs, beside the sidebar or in another tab, and then come back.
 *
 * @param {() => unknown} action
 */
function whenReturning(action) {
  let away = false;
  /** @param {boolean} isAway */
  function note(isAway) {
    if (away && !isAway) action();
    away = isAway;
  }
  window.addEventListener("blur", () => note(true));
  window.addEventListener("focus", () => note(false));
  document.addEventListener("visibilitychange", () => note(document.hidden));
}

/** @param {string} baseUrl */
function styleLink(baseUrl) {
  const label = t("houseStyle");
  const props = { href: `${baseUrl}/style`, target: "_blank", title: label, "aria-label": label };
  return h("a", { class: "button quiet square", ...props }, icon("book"));
}
