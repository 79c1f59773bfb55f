/** The picker of other documents to read beside the open one, and those that are chosen. */

/** @import { Api } from "../api/client.js" */
/** @import { FoundFile, RecentDocuments } from "../api/schema.js" */
/** @import { Host } from "./host.js" */

import { button, field, iconButton, menu, submitButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Problem } from "../ui/problem.js";
import { attempt, notice } from "../ui/states.js";
import { t } from "./strings.js";

/** @typedef {FoundFile & {address: string}} Other The address may hold a key that the id lacks. */

const RECENT_OFFERED = 5;

export class OtherDocuments {
  /** @type {Other[]} */
  #chosen = [];
  #address = h("input", { inputmode: "url", required: true, placeholder: "docs.google.com/…" });
  #outlet = h("div");
  #recent = h("div", { class: "shortcuts" });
  #api;
  #host;
  #opener;
  #onChange;
  chips = h("div", { class: "others" });

  /**
   * @param {Api} api
   * @param {Host} host
   * @param {(chosen: Other[]) => void} onChange
   */
  constructor(api, host, onChange) {
    this.#api = api;
    this.#host = host;
    this.#onChange = onChange;
    this.#opener = iconButton("folder", t("readOthers"), () =>
      attempt(this.#recent, () => this.#listRecent()),
    );
    const addTyped = () => attempt(this.#outlet, () => this.#addTyped());
    const form = h(
      "form",
      { class: "stack" },
      field(t("otherAddress"), this.#address, t("othersOnlyRead")),
      this.#outlet,
      submitButton(t("addOther"), addTyped, { class: "small" }),
    );
    this.picker = menu(this.#opener, form, this.#recent);
  }

  get addresses() {
    return this.#chosen.map(({ address }) => address);
  }

  /** @param {Other[]} chosen */
  restore(chosen) {
    this.#show([...chosen, ...this.#chosen]);
  }

  async #addTyped() {
    if (!this.#address.reportValidity()) return;
    const address = this.#address.value.trim();
    try {
      this.#add({ ...(await this.#api.call("POST", "/lookup", { address })), address });
      this.#address.value = "";
    } catch (error) {
      if (!(error instanceof Problem && error.code === "MISSING_SCOPE")) throw error;
      fill(this.#outlet, driveNotice(this.#host.signInUrl));
    }
  }

  async #listRecent() {
    /** @type {RecentDocuments} */
    const { documents } = await this.#api.call("GET", "/documents");
    const taken = [this.#host.documentId, ...this.#chosen.map(({ id }) => id)];
    const offered = documents.filter(({ id }) => !taken.includes(id)).slice(0, RECENT_OFFERED);
    const choices = offered.map(({ id, title }) => {
      const address = `https://docs.google.com/document/d/${id}`;
      const add = () => this.#add({ id, title, address, is_folder: false });
      return button(title || t("untitled"), add, { icon: "document", class: "quiet row" });
    });
    fill(this.#recent, choices);
  }

  /** @param {Other} other */
  #add(other) {
    if (this.#opener.ariaExpanded === "true") {
      this.#opener.focus();
      this.#opener.click();
    }
    this.#show([...this.#chosen, other]);
  }

  /** @param {Other[]} chosen Of two with one id, the later stays. */
  #show(chosen) {
    this.#chosen = [...new Map(chosen.map((other) => [other.id, other])).values()];
    fill(
      this.chips,
      this.#chosen.map((other) => this.#chip(other)),
    );
    this.#onChange(this.#chosen);
  }

  /** @param {Other} other */
  #chip(other) {
    const title = other.title || t("untitled");
    const remove = () => {
      this.#opener.focus();
      this.#show(this.#chosen.filter((each) => each !== other));
    };
    return h(
      "div",
      { class: "chip some" },
      icon(other.is_folder ? "folder" : "document"),
      h("span", { class: "chip-text", title }, title),
      iconButton("close", t("removeOther", { title }), remove),
    );
  }
}

/** @param {string | undefined} signInUrl The add-on has none, and never asks for Drive. */
function driveNotice(signInUrl) {
  if (!signInUrl) return notice("error", t("noFoldersHere"));
  const link = h("a", { class: "button small", href: `${signInUrl}&folders=1` }, t("allowDrive"));
  return notice("error", h("p", {}, t("foldersNeedDrive")), link);
}
