/** A document with the assistant beside it. This page is the panel's host in the web app. */

/** @import { DocumentLayout } from "../api/schema.js" */
/** @import { Session } from "./session.js" */

import { path } from "../api/client.js";
import { mountPanel } from "../panel/index.js";
import { Paper } from "../paper/index.js";
import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt, badge, errorNotice, skeleton } from "../ui/states.js";
import { docsQuery } from "./address.js";
import { setTitle } from "./chrome.js";
import { signInUrl } from "./session.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} main
 * @param {Session} session
 * @returns {Promise<void>}
 */
export async function show(main, session) {
  const id = location.pathname.slice("/d/".length);
  const query = new URLSearchParams(location.search);
  // Some documents shared by link open only with their key, which the server then keeps.
  const key = query.get("resourcekey");
  const named = key ? `${id}?resourcekey=${key}` : id;
  fill(main, placeholder());
  let layout;
  try {
    layout = await session.api.call("GET", path`/documents/${named}/layout`);
  } catch (error) {
    return fill(
      main,
      failure(error, () => show(main, session)),
    );
  }
  const page = new DocumentPage(session, layout, query.get("tab"));
  page.showIn(main);
  if (query.has("audit")) await page.openFinding(query);
}

class DocumentPage {
  #session;
  #id;
  #paper;
  #panel;
  #title = h("h1", { dir: "auto" });
  #readOnly = badge(t("readOnly"));
  #outlet = h("div", { class: "banner" });
  #inDocs = h("a", { class: "button quiet square", target: "_blank" }, icon("external"));

  /**
   * @param {Session} session
   * @param {DocumentLayout} layout
   * @param {string | null} tabId
   */
  constructor(session, layout, tabId) {
    const [panel, fold] = [h("div"), handle()];
    const props = { class: "side", tabindex: -1, "aria-label": t("assistant") };
    const side = h("aside", props, fold, panel);
    this.#session = session;
    this.#id = layout.document_id;
    this.#inDocs.href = path`https://docs.google.com/document/d/${this.#id}/edit`;
    this.#linkToDocs();
    this.#paper = new Paper(layout, tabId, {
      onSelection: () => this.#panel.selectionChanged(),
      onTab: (tab) => this.#noteTab(tab),
    });
    this.#panel = mountPanel(panel, this.#host());
    this.#describe(layout);
    this.element = h(
      "div",
      { class: "workspace" },
      h("div", { class: "reading" }, this.#bar(side), this.#outlet, this.#paper.element),
      side,
    );
    side.addEventListener("wanted", () => (fold.ariaExpanded = "true"));
  }

  /** @param {HTMLElement} main */
  showIn(main) {
    fill(main, this.element);
    this.#paper.resumeScroll();
  }

  /** @param {URLSearchParams} query */
  openFinding(query) {
    return attempt(this.#outlet, async () => {
      const { openFinding } = await import("../audits/index.js");
      const findings = await openFinding(this.#session.api, this.#id, query, this.#outlet);
      if (findings.highlights.length) await this.#panel.showFindings(findings);
    });
  }

  /** @returns {import("../panel/host.js").Host} */
  #host() {
    const paper = this.#paper;
    return {
      ...this.#session.connection,
      documentId: this.#id,
      selection: async () => paper.selection(),
      tab: () => paper.tabId,
      clearSelection: () => paper.clearSelection(),
      get signInUrl() {
        return signInUrl();
      },
      paper: {
        revision: () => paper.revision(),
        parts: () => paper.parts(),
        mark: (marks) => paper.mark(marks),
        show: (layout) => {
          paper.show(layout);
          this.#describe(layout);
        },
      },
      reveal: async (place) => {
        if (!paper.holds(place)) await this.#refresh();
        paper.reveal(place);
      },
    };
  }

  #refresh() {
    return attempt(this.#outlet, () => this.#panel.refresh());
  }

  /** @param {string | null} tabId */
  #noteTab(tabId) {
    const here = new URL(location.href);
    here.searchParams.set("tab", tabId ?? "");
    history.replaceState(history.state, "", here);
    this.#linkToDocs();
  }

  #linkToDocs() {
    this.#inDocs.search = String(docsQuery(new URLSearchParams(location.search)));
  }

  /** @param {DocumentLayout} layout */
  #describe({ title, revision_id }) {
    this.#title.textContent = title || t("untitled");
    this.#readOnly.hidden = revision_id !== null;
    setTitle(this.#title.textContent);
  }

  /** @param {HTMLElement} side */
  #bar(side) {
    this.#inDocs.title = this.#inDocs.ariaLabel = t("openInDocs");
    return h(
      "div",
      { class: "document-bar" },
      h(
        "button",
        { type: "button", class: "button small skip", onclick: () => side.focus() },
        t("skip"),
      ),
      this.#title,
      this.#readOnly,
      iconButton("refresh", t("refresh"), () => this.#refresh()),
      this.#inDocs,
    );
  }
}

/** On a narrow screen the panel is a sheet over the document's foot, and this folds it away. */
function handle() {
  const props = {
    type: "button",
    class: "handle",
    "aria-label": t("togglePanel"),
    "aria-expanded": "true",
  };
  const element = h("button", props, icon("chevron"));
  element.onclick = () => (element.ariaExpanded = String(element.ariaExpanded !== "true"));
  return element;
}

function placeholder() {
  const desk = h("div", { class: "desk" }, h("div", { class: "sheet" }, skeleton(12)));
  const reading = h(
    "div",
    { class: "reading" },
    h("div", { class: "document-bar" }),
    h("div", { class: "paper" }, h("div"), desk),
  );
  return h("div", { class: "workspace" }, reading, h("div", { class: "side" }));
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
function failure(error, retry) {
  setTitle(t("cannotOpen"));
  return h(
    "div",
    { class: "page home" },
    h("div", { class: "page-heading" }, h("h1", {}, t("cannotOpen"))),
    errorNotice(error, retry),
    h("p", { class: "section" }, h("a", { href: "/" }, t("allDocuments"))),
  );
}
