/** The rows of a card. Each is drawn when it is first listed, and again when its state changes. */

/** @import { ItemState, Place } from "../api/schema.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Mark } from "./host.js" */

import { button } from "../ui/controls.js";
import { fill, h, safeUrl } from "../ui/dom.js";
import { notice, pagedList } from "../ui/states.js";
import { newDocumentLink, paragraphLink } from "./places.js";
import { stateBadge } from "./state-badge.js";
import { t } from "./strings.js";

/** @typedef {Partial<Omit<ItemState, "state">> & {number: number, state: ItemState["state"] | "expired"}} Standing */

/**
 * @typedef {object} Item
 * @property {number} number
 * @property {Place | null} place
 * @property {Mark["tone"]} tone
 * @property {string} label
 * @property {(standing?: Standing) => Child[]} content
 * @property {() => Child[]} actions While it is open.
 */

export class Rows {
  #sections;
  #handlers;
  #access = "";
  /** @type {Map<number, Standing>} */
  #states = new Map();
  /** @type {Map<Item, {element: HTMLLIElement, drawn?: string}>} */
  #rows = new Map();

  /**
   * @param {{title?: string, items: Item[]}[]} sections
   * @param {{reveal(number: number): unknown, restore(number: number): unknown}} handlers
   */
  constructor(sections, handlers) {
    this.#handlers = handlers;
    this.#sections = sections.map(({ title, items }) => ({
      items,
      heading: title && h("h3", { class: "eyebrow" }, title, h("span", {}, `${items.length}`)),
      list: h("div", {}, this.#list(items)),
    }));
    const parts = this.#sections.flatMap(({ heading, list }) => [heading, list]);
    this.element = h("div", { class: "worklist-rows", tabindex: -1 }, parts);
  }

  /**
   * @param {Map<number, Standing>} states
   * @param {string} access What the buttons depend on besides.
   */
  show(states, access) {
    this.#states = states;
    this.#access = access;
    for (const item of this.#rows.keys()) this.#draw(item);
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** @param {number} number */
  makeCurrent(number) {
    for (const [item, { element }] of this.#rows) {
      element.classList.toggle("current", item.number === number);
    }
  }

  /**
   * Scrolls to a row and gives it the focus, listing more of them if need be.
   *
   * @param {number} number
   */
  bringUp(number) {
    for (const { items, list } of this.#sections) {
      const position = items.findIndex((item) => item.number === number);
      const item = items[position];
      if (!item) continue;
      if (!this.#rows.has(item)) fill(list, this.#list(items, position + 1));
      const row = this.#rows.get(item)?.element;
      this.makeCurrent(number);
      row?.dispatchEvent(new Event("wanted", { bubbles: true }));
      row?.scrollIntoView({ block: "nearest" });
      row?.focus({ preventScroll: true });
    }
  }

  /**
   * @param {Item[]} items
   * @param {number} [atLeast]
   */
  #list(items, atLeast) {
    /** @param {Item} item */
    const row = (item) => {
      const element = h("li", { class: `item ${item.tone}`, tabindex: -1 });
      this.#rows.set(item, { element });
      this.#draw(item);
      return element;
    };
    return pagedList(items, row, atLeast);
  }

  /** @param {Item} item */
  #draw(item) {
    const { number, place, label, content, actions } = item;
    const row = this.#rows.get(item);
    const standing = this.#states.get(number);
    const { state, reason } = standing ?? {};
    const drawn = JSON.stringify([
      state,
      reason,
      standing?.address,
      standing?.left_out?.length || 0,
      this.#access,
    ]);
    if (!row || row.drawn === drawn) return;
    row.drawn = drawn;

    const reveal = () => this.#handlers.reveal(number);
    const restore = () => this.#handlers.restore(number);
    const href = state === "applied" && safeUrl(standing?.address ?? null);
    const settled = state !== undefined && state !== "open";
    row.element.classList.toggle("settled", settled);
    fill(
      row.element,
      h(
        "div",
        { class: "item-head" },
        h("span", { class: "item-label" }, label),
        place && paragraphLink(place.paragraph_id, reveal),
        settled && stateBadge(state),
      ),
      h("div", { class: "item-content", onclick: reveal }, content(standing)),
      href && newDocumentLink(href),
      reason && notice("warning", reason),
      state === "open" && h("div", { class: "actions" }, actions()),
      (state === "discarded" || state === "dismissed") &&
        h("div", { class: "actions" }, button(t("restore"), restore, { class: "quiet small" })),
    );
  }
}
