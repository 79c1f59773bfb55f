/** The house style page: a person's own style and the organisation's, to edit, import and export. */

/** @import { Api } from "../api/client.js" */
/** @import { Styles } from "../api/schema.js" */
/** @import { Session } from "../pages/session.js" */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { button, segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { announce, attempt, load, notice } from "../ui/states.js";
import { finished, styleForm } from "./form.js";
import { merged } from "./merging.js";
import { importWithPreview } from "./preview.js";
import { t } from "./strings.js";

/** @typedef {"personal" | "organisation"} Scope */

const RETRIES = 3;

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
  /** The styles as last read or saved, from which the drafts set out. */
  #stored;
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
  #warnings = h("div");
  #saveButton = button(t("save"), () => attempt(this.#outlet, () => this.#save(this.#scope)), {
    class: "primary",
  });
  #saveBar = h(
    "div",
    { class: "save-bar stack" },
    this.#outlet,
    h("div", { class: "actions" }, this.#status, this.#saveButton),
  );

  /**
   * @param {Api} api
   * @param {Styles} styles
   */
  constructor(api, styles) {
    this.#api = api;
    this.#stored = styles;
    this.#drafts = structuredClone({ personal: styles.personal, organisation: styles.organisation });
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
      this.#warnings,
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
    const editable = scope === "personal" || this.#stored.can_edit_organisation;
    const onChange = () => {
      this.#unsaved.add(scope);
      this.#status.textContent = t("unsaved");
    };
    this.#scope = scope;
    this.#import.hidden = this.#saveBar.hidden = !editable;
    this.#status.textContent = this.#unsaved.has(scope) ? t("unsaved") : "";
    fill(this.#outlet);
    this.#warn(this.#stored);
    fill(
      this.#form,
      !editable && notice("info", t("adminsOnly")),
      styleForm(this.#drafts[scope], { editable, onChange, onEnter: () => this.#saveButton.click() }),
      editable && this.#restoreButton(scope),
    );
  }

  /** @param {Styles} styles */
  #warn({ warnings }) {
    this.#stored.warnings = warnings;
    const shown = this.#scope === "personal" ? warnings : [];
    fill(this.#warnings, ...shown.map(({ message }) => notice("warning", message)));
  }

  /**
   * The form is left as it is, so that whatever is typed meanwhile stays.
   *
   * @param {Scope} scope
   */
  async #save(scope, retries = RETRIES) {
    const sent = structuredClone(finished(this.#drafts[scope]));
    const before = JSON.stringify(this.#drafts[scope]);
    const route = path`/style/${scope}?version=${this.#stored.versions[scope]}`;
    try {
      /** @type {Styles} */
      const styles = await this.#api.call("PUT", route, sent);
      this.#stored[scope] = styles[scope];
      this.#stored.versions[scope] = styles.versions[scope];
      this.#warn(styles);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "STYLE_CHANGED" && retries)) throw error;
      this.#adopt(scope, await this.#api.call("GET", "/style"));
      await this.#save(scope, retries - 1);
      return;
    }
    if (JSON.stringify(this.#drafts[scope]) !== before) return;
    this.#unsaved.delete(scope);
    this.#report(t(retries === RETRIES ? "saved" : "savedWithOthers"));
  }

  /** @param {Scope} scope */
  #restoreButton(scope) {
    const count = this.#drafts[scope].dismissed.length;
    const restore = async () => {
      this.#adopt(scope, await this.#api.call("GET", "/style"));
      this.#drafts[scope].dismissed = [];
      await this.#save(scope);
      this.#show(this.#scope);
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

  async #importFile() {
    const [scope, file] = [this.#scope, this.#file.files?.[0]];
    if (!file) return;
    // Otherwise choosing the same file again, once mended, would not count as a change.
    this.#file.value = "";
    if (this.#unsaved.has(scope)) await this.#save(scope);
    const styles = await importWithPreview(this.#api, scope, file);
    this.#import.focus();
    if (!styles) return;
    this.#adopt(scope, styles);
    this.#report(t("imported", { name: file.name }));
  }

  #export() {
    const json = JSON.stringify(finished(this.#drafts[this.#scope]), null, 2);
    const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
    h("a", { href, download: "house-style.json" }).click();
    URL.revokeObjectURL(href);
  }

  /**
   * Shows a newer version of a style, with the changes not yet saved on top of it.
   *
   * @param {Scope} scope
   * @param {Styles} styles
   */
  #adopt(scope, styles) {
    const newer = structuredClone(styles[scope]);
    this.#drafts[scope] = merged(this.#stored[scope], this.#drafts[scope], newer);
    this.#stored[scope] = styles[scope];
    this.#stored.versions[scope] = styles.versions[scope];
    this.#stored.warnings = styles.warnings;
    this.#show(this.#scope);
  }

  /** @param {string} text */
  #report(text) {
    this.#status.textContent = text;
    announce(text);
  }
}
