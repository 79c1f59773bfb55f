/** Says what the next instruction will be about. */

/** @import { Host, Selection } from "./host.js" */

import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { explain } from "../ui/states.js";
import { excerpt } from "./places.js";
import { t } from "./strings.js";

export class SelectionChip {
  #host;
  #latest = 0;
  #icon = h("span");
  #text = h("span", { class: "chip-text", role: "status" });
  #clear = iconButton("close", t("clearSelection"), () => this.#host.clearSelection?.());
  element = h("div", { class: "chip" }, this.#icon, this.#text, this.#clear);

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#show("none", t("wholeDocument"));
  }

  /**
   * Asks the host, and shows its answer unless a later one was asked for meanwhile.
   *
   * @returns {Promise<Selection | null | "unreadable">}
   */
  async read() {
    const turn = ++this.#latest;
    try {
      const selection = await this.#host.selection();
      if (turn !== this.#latest) return selection;
      if (selection?.text) this.#show("some", excerpt(selection.text));
      else this.#show("none", t(selection ? "atCursor" : "wholeDocument"));
      return selection;
    } catch (error) {
      if (turn === this.#latest) this.#show("unreadable", explain(error));
      return "unreadable";
    }
  }

  /**
   * @param {"none" | "some" | "unreadable"} state
   * @param {string} text
   */
  #show(state, text) {
    const icons = /** @type {const} */ ({
      none: "document",
      some: "selection",
      unreadable: "error",
    });
    this.element.className = `chip ${state}`;
    this.#clear.hidden = state === "none" || !this.#host.clearSelection;
    fill(this.#icon, icon(icons[state]));
    if (this.#text.textContent !== text) this.#text.textContent = text;
  }
}
