/** A card of changes or highlights to work through. What has become of each, the server says. */

/** @import { ApplyResult, Message, ReplyState } from "../api/schema.js" */
/** @import { Kind, Reply } from "./replies.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Assistant } from "./assistant.js" */
/** @import { Mark } from "./host.js" */
/** @import { Item, Standing } from "./rows.js" */

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, attempt, errorNotice, notice } from "../ui/states.js";
import { messageNotices } from "./messages.js";
import { receiptOf } from "./receipt.js";
import { Rows } from "./rows.js";
import { t } from "./strings.js";

const SMALL = { class: "quiet small" };

/**
 * @typedef {object} Plan
 * @property {Kind} kind
 * @property {{title?: string, items: Item[]}[]} sections
 * @property {(open: number[]) => Child[]} actions For all the items that are still open.
 * @property {Child} [preface] Shown while any is.
 * @property {(open: number[]) => boolean} [isAllowed] Even to someone who may not edit.
 */

export class Worklist {
  #assistant;
  #reply;
  #plan;
  #items;
  #rows;
  #running = 0;
  /** @type {Map<number, Standing>} Empty until something is known. */
  #states = new Map();
  /** What the foot was last drawn from. */
  #drawn = "";
  /** @type {HTMLElement | undefined} Says that a write got no reply, while that is the last word. */
  #unconfirmed;
  #preface = h("div");
  #receipt = h("div", { tabindex: -1 });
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
    this.#items = plan.sections.flatMap(({ items }) => items);
    this.#rows = new Rows(plan.sections, {
      reveal: (number) => this.reveal(number),
      restore: (number) => this.setAside([number], false),
    });
    this.replyId = reply.reply_id;
    this.element = h(
      "div",
      { class: "card worklist", role: "group", "aria-label": t(plan.kind) },
      this.#preface,
      this.#rows.element,
      h("div", { class: "worklist-foot stack" }, this.#failure, this.#receipt, this.#actions),
    );
    assistant.tracker.watch(this);
  }

  /**
   * For a reply that has only just been made: all is open, where the reply found it.
   *
   * @param {Pick<ApplyResult, "edit_id"> & {applied: number[]}} [written] But for these.
   */
  start(written) {
    /** @type {Standing[]} */
    const open = this.#items.map(({ number, place }) => ({ number, state: "open", span: place }));
    this.#show([...open, ...justWritten(written?.applied ?? [], "applied", written?.edit_id)]);
  }

  /** @param {ReplyState | null} state */
  update(state) {
    this.#show(
      state?.[this.#plan.kind] ?? this.#items.map(({ number }) => ({ number, state: "expired" })),
    );
  }

  isWaiting() {
    return [...this.#states.values()].some(({ state }) => state === "pending");
  }

  /** @returns {Mark[]} */
  marks() {
    return this.#items.flatMap(({ number, tone }) => {
      const { span } = this.#states.get(number) ?? {};
      return span ? [{ span, tone, open: () => this.#rows.bringUp(number) }] : [];
    });
  }

  /**
   * Writes those of the items that are still open when their turn comes.
   *
   * @param {number[]} numbers
   * @param {(open: number[]) => Promise<ApplyResult>} request
   */
  write(numbers, request) {
    return this.#act(numbers, async (open) => {
      const { edit_id, applied, rejected, warnings, suggested } = await request(open);
      const written = applied.map((change) => change.number);
      const states = justWritten(written, suggested ? "suggested" : "applied", edit_id);
      return { states, rejected, warnings };
    });
  }

  /** @param {number[]} numbers */
  comment(numbers) {
    return this.#act(numbers, async (open) => {
      const { posted, rejected } = await this.#assistant.comment(this.#reply, open);
      const note = posted.length ? t("commentedCount", { count: posted.length }) : undefined;
      return { states: posted.map((number) => ({ number, state: "commented" })), rejected, note };
    });
  }

  /**
   * @param {number[]} numbers
   * @param {boolean} aside False brings them back.
   */
  setAside(numbers, aside) {
    const { kind } = this.#plan;
    const state = !aside ? "open" : kind === "changes" ? "discarded" : "dismissed";
    return this.#run(async () => {
      const before = this.#open().length;
      await this.#assistant.setAside(this.#reply, kind, numbers, aside);
      await this.#catchUp(numbers.map((number) => ({ number, state })));
      const count = before - this.#open().length;
      if (state !== "dismissed" || count <= numbers.length) return announce(t(state));
      const restore = button(t("restore"), () => this.setAside(numbers, false), SMALL);
      this.#report(t("dismissedCount", { count }), restore);
    });
  }

  /** @param {number} number */
  async reveal(number) {
    const place = this.#items.find((item) => item.number === number)?.place;
    this.#rows.makeCurrent(number);
    if (place) await this.attempt(() => this.#assistant.reveal(this.#reply, place));
  }

  /** @param {() => unknown} action Its failure is shown in the card. */
  attempt(action) {
    return attempt(this.#failure, action);
  }

  /**
   * @typedef {object} Outcome
   * @property {Standing[]} states
   * @property {Message[]} rejected
   * @property {Message[]} [warnings]
   * @property {string} [note]
   */

  /**
   * @param {number[]} numbers
   * @param {(open: number[]) => Promise<Outcome>} request
   */
  #act(numbers, request) {
    return this.#run(async () => {
      const open = this.#unwritten(numbers);
      if (!open.length) return;
      const outcome = await request(open).catch(async (error) => {
        // A failure may hide a write. If so, the rows say what became of it.
        await this.#assistant.tracker.refresh(error);
        if (!this.#unwritten(numbers).length) return null;
        if (!this.isWaiting()) throw error;
        // Rows that wait have no buttons, and the server never writes a change twice.
        const again = () => this.#act(numbers, request);
        this.#unconfirmed = this.#failure.appendChild(errorNotice(error, again));
        return null;
      });
      if (!outcome) return;
      await this.#catchUp(outcome.states);
      if (outcome.note) this.#report(outcome.note);
      // The row of an item that is no longer open has the reason already.
      const left = new Set(this.#unwritten(numbers));
      const unexplained = outcome.rejected.filter(
        ({ number, code }) => number === null || left.has(number) || code === "ALREADY_POSTED",
      );
      this.#explain(unexplained, outcome.warnings);
    });
  }

  /** @param {string} editId */
  #undo(editId) {
    return this.#run(async () => {
      const { rejected, warnings } = await this.#assistant.undo(editId).catch(async (error) => {
        await this.#assistant.tracker.refresh(error);
        throw error;
      });
      await this.#catchUp([]);
      this.#explain(rejected, warnings);
    });
  }

  /** @param {() => Promise<unknown>} action */
  async #run(action) {
    this.#running++;
    this.element.ariaBusy = "true";
    await this.#assistant.tracker.enqueue(async () => {
      const before = this.#receipt.textContent;
      await this.attempt(action);
      const receipt = this.#receipt.querySelector("p")?.textContent;
      if (receipt && this.#receipt.textContent !== before) announce(receipt);
    });
    if (--this.#running === 0) this.element.ariaBusy = null;
  }

  /** @param {Standing[]} known What is shown if the server cannot be asked. */
  async #catchUp(known) {
    if (await this.#assistant.tracker.refresh()) return;
    this.#show(known);
    this.#assistant.tracker.paint();
  }

  /**
   * @param {Message[]} errors
   * @param {Message[]} [warnings]
   */
  #explain(errors, warnings = []) {
    fill(this.#failure, messageNotices("error", errors), messageNotices("warning", warnings));
  }

  /**
   * @param {string} text
   * @param {Child} [action]
   */
  #report(text, action) {
    fill(this.#receipt, notice("success", h("p", {}, text), action));
  }

  /** @param {number[]} numbers */
  #unwritten(numbers) {
    return numbers.filter((n) => ["open", "pending"].includes(this.#states.get(n)?.state ?? ""));
  }

  #open() {
    return [...this.#states.values()].flatMap((each) => (each.state === "open" ? each.number : []));
  }

  /** @param {Standing[]} states */
  #show(states) {
    for (const state of states) this.#states.set(state.number, state);
    const { access } = this.#assistant.tracker;
    this.#rows.show(this.#states, access);
    if (!this.isWaiting()) this.#unconfirmed?.remove();

    const [open, receipt] = [this.#open(), receiptOf([...this.#states.values()])];
    const drawn = JSON.stringify([open, receipt, access]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const hadFocus = [this.#actions, this.#receipt].some((e) => e.contains(document.activeElement));
    const limited =
      access !== "edit" && !this.#plan.isAllowed?.(open) && notice("info", t(`${access}Only`));
    fill(this.#preface, open.length > 0 && (limited || this.#plan.preface));
    fill(this.#actions, this.#plan.actions(open));
    fill(this.#receipt);
    if (receipt) {
      const { text, reversal, editId } = receipt;
      const reverse = button(t(reversal), () => this.#undo(editId), { ...SMALL, icon: reversal });
      this.#report(text, access !== "read" && reverse);
    }
    if (hadFocus) this.#keepFocus();
  }

  /** The button that was pressed is gone, and an empty element cannot hold the focus. */
  #keepFocus() {
    if (this.#receipt.firstChild) this.#receipt.focus({ preventScroll: true });
    else this.#rows.focus();
  }
}

/**
 * @param {number[]} numbers
 * @param {"applied" | "suggested"} state
 * @param {string | null} [edit_id]
 * @returns {Standing[]}
 */
function justWritten(numbers, state, edit_id) {
  const written_at = new Date().toISOString();
  return numbers.map((number) => ({ number, state, edit_id, written_at }));
}
