/** A card of changes or highlights to work through, one by one or together. */

/** @import { ApplyResult, Message, Place } from "../api/schema.js" */
/** @import { Reply } from "./replies.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Mark } from "./host.js" */

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, attempt, notice, pagedList } from "../ui/states.js";
import { paragraphLink } from "./answer.js";
import { messageNotices } from "./messages.js";
import { t } from "./strings.js";

/** @typedef {"applied" | "suggested" | "commented" | "discarded" | "dismissed" | "refused" | "undone" | "partly_undone"} Outcome */

/**
 * @typedef {object} Item
 * @property {number} number
 * @property {Place | null} place
 * @property {Mark["tone"]} tone
 * @property {string} label
 * @property {() => Child[]} content
 * @property {() => Child[]} actions
 */

/**
 * @typedef {object} Plan
 * @property {string} title
 * @property {Item[]} items
 * @property {(open: number[]) => Child[]} actions For all the items that are still open.
 * @property {Child} [preface] Shown while any is.
 */

export class Worklist {
  #assistant;
  #reply;
  #plan;
  #busy = false;
  /** @type {Map<number, {outcome: Outcome, reason?: string}>} */
  #settled = new Map();
  /** @type {Map<number, HTMLLIElement>} */
  #rows = new Map();
  #preface = h("div");
  #receipt = h("div");
  #failure = h("div", { class: "stack" });
  #actions = h("div", { class: "actions" });

  /**
   * @param {Assistant} assistant
   * @param {Reply} reply
   * @param {Plan} plan
   */
  constructor(assistant, reply, plan) {
    this.#assistant = assistant;
    this.#reply = reply;
    this.#plan = plan;
    this.element = h(
      "div",
      { class: "card worklist", role: "group", "aria-label": plan.title },
      this.#preface,
      pagedList(plan.items, (item) => this.#row(item)),
      h("div", { class: "worklist-foot stack" }, this.#failure, this.#receipt, this.#actions),
    );
    this.#update([]);
  }

  /**
   * Runs one action at a time, so that "accept all" cannot overtake an "accept" under way.
   *
   * @param {() => Promise<unknown>} action
   */
  async run(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.element.ariaBusy = "true";
    await attempt(this.#failure, action);
    this.#busy = false;
    this.element.ariaBusy = null;
  }

  /** @param {() => Promise<ApplyResult>} request */
  write(request) {
    return this.run(async () => {
      const { edit_id, applied, rejected, warnings, suggested } = await request();
      const numbers = applied.map((change) => change.number);
      if (edit_id) this.written(edit_id, numbers, suggested);
      const general = rejected.filter((refusal) => !isFinal(refusal));
      this.#refuse(rejected.filter(isFinal));
      this.explain(general, warnings);
    });
  }

  /**
   * Records an edit that holds these items, and offers to undo it.
   *
   * @param {string} editId
   * @param {number[]} numbers
   * @param {boolean} suggested
   */
  written(editId, numbers, suggested) {
    const undo = button(t("undo"), () => this.run(() => this.#undo(editId)), {
      icon: "undo",
      class: "quiet small",
    });
    this.settle(numbers, suggested ? "suggested" : "applied");
    this.report(t(suggested ? "suggestedCount" : "appliedCount", { count: numbers.length }), undo);
    this.#assistant.onUndo(editId, ({ rejected }) => {
      const outcome = rejected.length ? "partly_undone" : "undone";
      this.settle(numbers, outcome);
      if (this.#receipt.contains(undo)) this.report(t(outcome));
    });
  }

  /**
   * @param {string} text
   * @param {Child} [action]
   */
  report(text, action) {
    fill(this.#receipt, notice("success", h("p", {}, text), action));
    announce(text);
  }

  /**
   * @param {number[]} numbers
   * @param {Outcome} outcome
   */
  settle(numbers, outcome) {
    for (const number of numbers) this.#settled.set(number, { outcome });
    this.#update(numbers);
  }

  /**
   * Shows why something could not be done, and leaves the items open for something else.
   *
   * @param {Message[]} errors
   * @param {Message[]} [warnings]
   */
  explain(errors, warnings = []) {
    fill(this.#failure, messageNotices("error", errors), messageNotices("warning", warnings));
  }

  /** @param {number} number */
  async reveal(number) {
    const place = this.#plan.items.find((item) => item.number === number)?.place;
    for (const [other, row] of this.#rows) row.classList.toggle("current", other === number);
    if (place) await attempt(this.#failure, () => this.#assistant.reveal(this.#reply, place));
  }

  /** @param {Message[]} refusals Each closes its item, and is shown in that row. */
  #refuse(refusals) {
    for (const { number, message } of refusals) {
      if (number !== null) this.#settled.set(number, { outcome: "refused", reason: message });
    }
    this.#update(refusals.flatMap(({ number }) => number ?? []));
    if (refusals.length) announce(t("rejected", { count: refusals.length }));
  }

  /** @param {string} editId */
  async #undo(editId) {
    const { rejected, warnings } = await this.#assistant.undo(editId);
    this.explain(rejected, warnings);
  }

  /** @param {number[]} changed */
  #update(changed) {
    const { items, preface, actions } = this.#plan;
    const redraw = new Set(changed);
    for (const item of items) if (redraw.has(item.number)) this.#draw(item);
    const open = items.filter((item) => !this.#settled.has(item.number));
    fill(this.#preface, open.length > 0 && preface);
    fill(this.#actions, actions(open.map((item) => item.number)));
    this.#assistant.mark(open.flatMap(({ place, tone }) => (place ? [{ place, tone }] : [])));
  }

  /** @param {Item} item */
  #row(item) {
    const row = h("li", { class: `item ${item.tone}` });
    this.#rows.set(item.number, row);
    this.#draw(item);
    return row;
  }

  /** @param {Item} item */
  #draw({ number, place, label, content, actions }) {
    const row = this.#rows.get(number);
    if (!row) return;
    const { outcome, reason } = this.#settled.get(number) ?? {};
    const reveal = () => this.reveal(number);
    row.classList.toggle("settled", Boolean(outcome));
    fill(
      row,
      h(
        "div",
        { class: "item-head" },
        h("span", { class: "item-label" }, label),
        place && paragraphLink(place.paragraph_id, reveal),
        outcome && outcomeBadge(outcome),
      ),
      h("div", { class: "item-content", onclick: reveal }, content()),
      reason && notice("warning", reason),
      !outcome && h("div", { class: "actions" }, actions()),
    );
  }
}

/**
 * Whether a refusal is of the item itself, rather than of the way it was to be written.
 *
 * @param {Message} refusal
 */
function isFinal({ number, code }) {
  return number !== null && code !== "SUGGESTIONS_UNAVAILABLE";
}

/** @param {Outcome} outcome */
function outcomeBadge(outcome) {
  const done = ["applied", "suggested", "commented"].includes(outcome);
  const tone = done ? "success" : outcome === "refused" ? "warning" : "";
  return h("span", { class: `badge ${tone}` }, t(outcome));
}
