/** Opening a document, by its address or from the recent ones. */

/** @import { RecentDocument } from "../api/schema.js" */
/** @import { Session } from "./session.js" */

import { path } from "../api/client.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { emptyState, load, notice, timeAgo } from "../ui/states.js";
import { documentPage } from "./address.js";
import { setTitle } from "./chrome.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} main
 * @param {Session} session
 */
export async function show(main, { api }) {
  const recent = h("div");
  setTitle(t("documents"));
  fill(
    main,
    h(
      "div",
      { class: "page home" },
      h("div", { class: "page-heading" }, h("h1", {}, t("openTitle")), h("p", {}, t("openText"))),
      addressForm(),
      h("section", { class: "section" }, h("h2", { class: "eyebrow" }, t("recent")), recent),
    ),
  );
  await load(recent, async () => recentList((await api.call("GET", "/documents")).documents));
}

function addressForm() {
  const outlet = h("div");
  const input = h("input", {
    inputmode: "url",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "https://docs.google.com/document/d/…",
    "aria-label": t("address"),
  });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const page = documentPage(input.value);
    input.ariaInvalid = String(!page);
    fill(outlet, !page && notice("error", t("badAddress")));
    if (page) location.assign(page);
  }
  const submit = h("button", { class: "button primary" }, t("open"));
  return h(
    "form",
    { class: "stack", onsubmit },
    h("div", { class: "address" }, icon("link"), input, submit),
    outlet,
  );
}

/** @param {RecentDocument[]} documents */
function recentList(documents) {
  if (!documents.length) return emptyState("document", t("noRecent"), t("noRecentText"));
  const rows = documents.map(({ id, title, opened_at }) => {
    const name = h("span", { dir: "auto" }, title || t("untitled"));
    return h(
      "li",
      {},
      h(
        "a",
        { href: path`/d/${id}` },
        h("div", { class: "emblem" }, icon("document")),
        name,
        timeAgo(opened_at),
      ),
    );
  });
  return h("ul", { class: "card rows recent" }, rows);
}
