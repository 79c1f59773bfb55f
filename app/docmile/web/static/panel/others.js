/** The picker of other documents to read beside the open one, and those that are chosen. */

/** @import { Api } from "../api/client.js" */
/** @import { RecentDocuments } from "../api/schema.js" */

import { path } from "../api/client.js";
import { button, field, iconButton, menu } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/states.js";
import { t } from "./strings.js";

const ADDRESS = /^(?:https?:\/\/)?(?:docs|drive)\.google\.com\/\S+$|^[\w-]{1,200}$/;
// The server refuses these, and so would refuse every instruction while one was chosen.
const NO_DOCUMENT = /\/(?:spreadsheets|presentation|forms|drawings|videos|d\/e)\//;
const ID = /(?:\/d\/|\/folders\/|[?&]id=)([\w-]+)/;
const KEY = /[?&]resourcekey=[\w-]+/;

/** @param {string} address */
const idIn = (address) => ID.exec(address)?.[1] ?? address;

export class OtherDocuments {
  /** @type {Map<string, string>} Titles, by address. */
  #chosen = new Map();
  #address = h("input", { type: "text", inputmode: "url", placeholder: "docs.google.com/…" });
  #recent = h("div", { class: "stack" });
  #api;
  #opener;
  #onChange;
  chips = h("div", { class: "others" });

  /**
   * @param {Api} api
   * @param {string} openId
   * @param {(chosen: [string, string][]) => void} onChange
   */
  constructor(api, openId, onChange) {
    this.#api = api;
    this.#onChange = onChange;
    this.#opener = iconButton("folder", t("readOthers"), () =>
      attempt(this.#recent, () => this.#listRecent(openId)),
    );
    const form = h(
      "form",
      { class: "stack", onsubmit: this.#addTyped.bind(this) },
      field(t("otherAddress"), this.#address, t("othersOnlyRead")),
      h("button", { class: "button small" }, t("addOther")),
    );
    this.#address.oninput = () => this.#address.setCustomValidity("");
    this.picker = menu(this.#opener, form, this.#recent);
  }

  get addresses() {
    return [...this.#chosen.keys()];
  }

  /** @param {[string, string][]} chosen */
  restore(chosen) {
    this.#chosen = new Map([...chosen, ...this.#chosen]);
    this.#show();
  }

  /** @param {Event} event */
  #addTyped(event) {
    event.preventDefault();
    const address = this.#address.value.trim();
    if (!ADDRESS.test(address) || NO_DOCUMENT.test(address)) {
      this.#address.setCustomValidity(t("notAnAddress"));
      this.#address.reportValidity();
      return;
    }
    this.#address.value = "";
    const isFolder = address.includes("/folder");
    this.#add(address, isFolder ? t("otherFolder", { id: idIn(address) }) : idIn(address));
    if (!isFolder) this.#name(address);
  }

  /**
   * Puts a document's title in place of its id. If it cannot be read, the next reply says why.
   *
   * @param {string} address
   */
  async #name(address) {
    const named = idIn(address) + (KEY.exec(address)?.[0].replace("&", "?") ?? "");
    const read = await this.#api.call("GET", path`/documents/${named}`).catch(() => null);
    if (!read?.title || !this.#chosen.has(address)) return;
    this.#chosen.set(address, read.title);
    this.#show();
  }

  /** @param {string} openId */
  async #listRecent(openId) {
    /** @type {RecentDocuments} */
    const { documents } = await this.#api.call("GET", "/documents");
    const offered = documents.filter(({ id }) => id !== openId).slice(0, 5);
    const choices = offered.map(({ id, title }) => {
      const add = () => this.#add(`https://docs.google.com/document/d/${id}`, title);
      return button(title, add, { icon: "document", class: "quiet" });
    });
    fill(this.#recent, choices);
  }

  /**
   * @param {string} address
   * @param {string} title
   */
  #add(address, title) {
    for (const earlier of this.addresses) {
      if (idIn(earlier) === idIn(address)) this.#chosen.delete(earlier);
    }
    this.#chosen.set(address, title);
    this.#opener.focus();
    this.#opener.click();
    this.#show();
  }

  #show() {
    const chips = [...this.#chosen].map(([address, title]) => {
      const remove = () => {
        this.#chosen.delete(address);
        this.#opener.focus();
        this.#show();
      };
      return h(
        "div",
        { class: "chip some" },
        icon("document"),
        h("span", { class: "chip-text", title }, title),
        iconButton("close", t("removeOther", { title }), remove),
      );
    });
    fill(this.chips, chips);
    this.#onChange([...this.#chosen]);
  }
}
