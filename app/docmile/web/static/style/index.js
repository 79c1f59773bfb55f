/** The house style page: a person's own style and the organisation's, to edit, import and export. */

/** @import { Api } from "../api/client.js" */
/** @import { HouseStyle, Styles } from "../api/schema.js" */
/** @import { Session } from "../pages/session.js" */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { button, segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, attempt, load, notice } from "../ui/states.js";
import { finished, styleForm } from "./form.js";
import { t } from "./strings.js";

/** @typedef {"personal" | "organisation"} Scope */

/**
 * @param {HTMLElement} main
 * @param {Session} session
 */
export async function show(main, { api }) {
  const content = h("div");
  const heading = h(
    "div",
    { class: "page-heading" },
    h("h1", {}, t("title")),
    h("p", {}, t("intro")),
  );
  setTitle(t("title"));
  fill(main, h("div", { class: "page" }, heading, content));
  await load(content, async () => new StyleEditor(api, await api.call("GET", "/style")).element);
}

class StyleEditor {
  #api;
  #drafts;
  /** @type {Scope} */
  #scope = "personal";
  /** @type {Set<Scope>} */
  #unsaved = new Set();
  #form = h("div", { class: "stack" });
  #outlet = h("div");
  #status = h("p", { class: "hint" });
  #file = h("input", { type: "file", accept: ".csv,.tsv,.toml,.json,.txt", hidden: true });
  #import = button(t("import"), () => this.#file.click(), { icon: "upload", class: "small" });
  #saveBar = h(
    "div",
    { class: "save-bar stack" },
    this.#outlet,
    h(
      "div",
      { class: "actions" },
      this.#status,
      button(t("save"), () => attempt(this.#outlet, () => this.#save()), { class: "primary" }),
    ),
  );

  /**
   * @param {Api} api
   * @param {Styles} styles
   */
  constructor(api, styles) {
    this.#api = api;
    this.#drafts = styles;
    const scopes = { personal: t("personal"), organisation: t("organisation") };
    const download = () => attempt(this.#outlet, () => this.#export());
    const exporter = button(t("export"), download, { icon: "download", class: "small" });
    this.element = h(
      "div",
      { class: "style-editor stack" },
      h(
        "div",
        { class: "actions" },
        segmented(t("scope"), scopes, this.#scope, (scope) => this.#show(scope)),
        h("div", { class: "actions" }, this.#file, this.#import, exporter),
      ),
      this.#form,
      this.#saveBar,
    );
    this.#import.title = t("importHint");
    this.#file.onchange = () => attempt(this.#outlet, () => this.#importFile());
    window.addEventListener("beforeunload", (event) => {
      if (this.#unsaved.size) event.preventDefault();
    });
    this.#show(this.#scope);
  }

  /** @param {Scope} scope */
  #show(scope) {
    const editable = scope === "personal" || this.#drafts.can_edit_organisation;
    const onChange = () => {
      this.#unsaved.add(scope);
      this.#status.textContent = t("unsaved");
    };
    this.#scope = scope;
    this.#import.hidden = this.#saveBar.hidden = !editable;
    this.#status.textContent = this.#unsaved.has(scope) ? t("unsaved") : "";
    fill(this.#outlet);
    fill(
      this.#form,
      !editable && notice("info", t("adminsOnly")),
      styleForm(this.#drafts[scope], { editable, onChange }),
      editable && this.#restoreButton(scope),
    );
  }

  async #save() {
    const scope = this.#scope;
    // Highlights may have been dismissed in another window since this page was opened.
    const { dismissed } = await this.#stored(scope);
    const style = { ...finished(this.#drafts[scope]), dismissed };
    this.#adopt(scope, await this.#api.call("PUT", path`/style/${scope}`, style), t("saved"));
  }

  /** @param {Scope} scope */
  #restoreButton(scope) {
    const count = this.#drafts[scope].dismissed.length;
    const restore = async () => {
      const style = { ...(await this.#stored(scope)), dismissed: [] };
      await this.#api.call("PUT", path`/style/${scope}`, style);
      this.#drafts[scope].dismissed = [];
      this.#show(this.#scope);
      announce(t("saved"));
    };
    const look = /** @type {const} */ ({ icon: "undo", class: "small" });
    return (
      count > 0 &&
      h(
        "div",
        {},
        button(t("restore", { count }), () => attempt(this.#outlet, restore), look),
      )
    );
  }

  /**
   * @param {Scope} scope
   * @returns {Promise<HouseStyle>}
   */
  async #stored(scope) {
    return (await this.#api.call("GET", "/style"))[scope];
  }

  async #importFile() {
    const [scope, file] = [this.#scope, this.#file.files?.[0]];
    if (!file) return;
    // Otherwise choosing the same file again, once mended, would not count as a change.
    this.#file.value = "";
    if (this.#unsaved.has(scope)) await this.#save();
    const styles = await this.#api.call(
      "POST",
      path`/style/${scope}/import?name=${file.name}`,
      file,
    );
    this.#adopt(scope, styles, t("imported", { name: file.name }));
  }

  #export() {
    const json = JSON.stringify(finished(this.#drafts[this.#scope]), null, 2);
    const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
    h("a", { href, download: "house-style.json" }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * @param {Scope} scope
   * @param {Styles} stored
   * @param {string} report
   */
  #adopt(scope, stored, report) {
    this.#drafts[scope] = stored[scope];
    this.#unsaved.delete(scope);
    this.#show(this.#scope);
    this.#status.textContent = report;
    announce(report);
  }
}
