/** @import { Child } from "../ui/dom.js" */

import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { languageSwitch, wordmark } from "./chrome.js";
import { signInUrl } from "./session.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} root
 * @param {...Child} notices
 */
export function showSignIn(root, ...notices) {
  document.title = "Docmile";
  fill(
    root,
    h("header", { class: "top-bar plain" }, wordmark(), languageSwitch()),
    h(
      "main",
      { class: "sign-in" },
      h(
        "div",
        { class: "pitch" },
        h("h1", {}, t("tagline")),
        h("p", {}, t("pitch")),
        notices,
        h("a", { class: "button primary", href: signInUrl() }, t("signIn"), icon("arrow")),
        h("p", { class: "hint" }, t("signInNote")),
      ),
      specimen(),
    ),
  );
}

/** A page with one correction on it, and what Docmile promises. */
function specimen() {
  const [before, wrong, right, after] = t("specimen").split("|");
  return h(
    "div",
    { class: "specimen" },
    h(
      "div",
      { class: "specimen-page", "aria-hidden": "true" },
      h("strong", {}, t("specimenTitle")),
      h("p", { class: "diff" }, before, h("del", {}, wrong), h("ins", {}, right), after),
      h("div", { class: "lines" }),
    ),
    h(
      "ul",
      { class: "card rows promises" },
      h("li", {}, icon("link"), t("promiseAnswers")),
      h("li", {}, icon("shield"), t("promiseEdits")),
      h("li", {}, icon("undo"), t("promiseUndo")),
    ),
  );
}
