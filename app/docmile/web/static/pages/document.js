/** A document with the assistant beside it. This page is the panel's host in the web app. */

/** @import { DocumentLayout } from "../api/schema.js" */
/** @import { Session } from "./session.js" */

import { path } from "../api/client.js";
import { mountPanel } from "../panel/index.js";
import { Paper } from "../paper/index.js";
import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt, errorNotice, skeleton } from "../ui/states.js";
import { setTitle } from "./chrome.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} main
 * @param {Session} session
 * @returns {Promise<void>}
 */
export async function show(main, session) {
  const id = location.pathname.slice("/d/".length);
  const query = new URLSearchParams(location.search);
  const read = () => session.api.call("GET", path`/documents/${id}/layout`);
  fill(main, placeholder());
  let layout;
  try {
    layout = await read();
  } catch (error) {
    return fill(
      main,
      failure(error, () => show(main, session)),
    );
  }
  const page = new DocumentPage(session, layout, query.get("tab"), read);
  fill(main, page.element);
  if (query.has("audit")) await page.openFinding(query);
}

class DocumentPage {
  #session;
  #id;
  #read;
  #paper;
  #panel;
  #reads = 0;
  #title = h("h1", { dir: "auto" });
  #readOnly = h("span", { class: "badge" }, t("readOnly"));
  #outlet = h("div", { class: "banner" });

  /**
   * @param {Session} session
   * @param {DocumentLayout} layout
   * @param {string | null} tabId
   * @param {() => Promise<DocumentLayout>} read
   */
  constructor(session, layout, tabId, read) {
    const panel = h("div");
    const side = h(
      "aside",
      { class: "side", tabindex: -1, "aria-label": t("assistant") },
      handle(),
      panel,
    );
    this.#session = session;
    this.#id = layout.document_id;
    this.#read = read;
    this.#paper = new Paper(layout, tabId, () => this.#panel.selectionChanged());
    this.#panel = mountPanel(panel, this.#host());
    this.#describe(layout);
    this.element = h(
      "div",
      { class: "workspace" },
      h("div", { class: "reading" }, this.#bar(side), this.#outlet, this.#paper.element),
      side,
    );
    // People edit in Google Docs, in another tab, and then come back.
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  /** @param {URLSearchParams} query */
  openFinding(query) {
    return attempt(this.#outlet, async () => {
      const { openFinding } = await import("../audits/index.js");
      const findings = await openFinding(this.#session.api, this.#id, query);
      if (findings.revision_id !== this.#paper.revision) await this.#refresh();
      await this.#panel.showFindings(findings);
    });
  }

  /** @returns {import("../panel/host.js").Host} */
  #host() {
    const paper = this.#paper;
    return {
      ...this.#session.connection,
      documentId: this.#id,
      selection: async () => paper.selection(),
      clearSelection: () => paper.clearSelection(),
      revision: () => paper.revision,
      changed: () => this.#refresh(),
      mark: (marks) => paper.mark(marks),
      reveal: async (place) => {
        if (!paper.holds(place)) await this.#refresh();
        paper.reveal(place);
      },
    };
  }

  #refresh() {
    const turn = ++this.#reads;
    return attempt(this.#outlet, async () => {
      const layout = await this.#read();
      if (turn !== this.#reads) return;
      this.#paper.update(layout);
      this.#describe(layout);
    });
  }

  /** @param {DocumentLayout} layout */
  #describe({ title, revision_id }) {
    this.#title.textContent = title || t("untitled");
    this.#readOnly.hidden = revision_id !== null;
    setTitle(this.#title.textContent);
  }

  /** @param {HTMLElement} side */
  #bar(side) {
    const href = path`https://docs.google.com/document/d/${this.#id}/edit`;
    const label = t("openInDocs");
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
      h(
        "a",
        { class: "button quiet square", href, target: "_blank", title: label, "aria-label": label },
        icon("external"),
      ),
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
