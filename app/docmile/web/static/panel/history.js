/** What Docmile has written in the document, newest first, with undo and redo. */

/** @import { HistoryEntry, Message } from "../api/schema.js" */
/** @import { Assistant } from "./assistant.js" */

import { button } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { announce, attempt, emptyState, load, pagedList, timeAgo } from "../ui/states.js";
import { changeView } from "./diff.js";
import { messageNotices } from "./messages.js";
import { stateBadge } from "./state-badge.js";
import { t } from "./strings.js";
import { POLL_MILLISECONDS } from "./tracker.js";

export class HistoryView {
  #assistant;
  #poll = 0;
  #isWaiting = false;
  #outlet = h("div", { class: "stack" });
  #list = h("div");
  /** What the list was drawn from, apart from its entries' states. */
  #listed = "";
  /** @type {Map<string, HTMLElement>} The heads of the entries on show, by edit. */
  #heads = new Map();
  /** @type {Map<string, Family>} */
  #families = new Map();
  element = h(
    "div",
    { class: "feed history", role: "region", "aria-label": t("history"), tabindex: 0 },
    this.#outlet,
    this.#list,
  );

  /** @param {Assistant} assistant */
  constructor(assistant) {
    this.#assistant = assistant;
  }

  async show() {
    fill(this.#outlet);
    this.#listed = "";
    await load(this.#list, async () => this.#entries(await this.#read()));
    this.#pollIfWaiting();
  }

  /** If it is on show. What is unfolded stays so, and the focus stays in its entry. */
  async refresh() {
    if (this.element.hidden) return;
    await attempt(this.#outlet, async () => {
      const warnings = await this.#read();
      const isSame = this.#listed === this.#listing(warnings);
      if (isSame) for (const editId of this.#heads.keys()) this.#drawHead(editId);
      else fill(this.#list, this.#entries(warnings));
    });
    this.#pollIfWaiting();
  }

  #pollIfWaiting() {
    clearTimeout(this.#poll);
    if (this.#isWaiting) this.#poll = setTimeout(() => this.refresh(), POLL_MILLISECONDS);
  }

  /** Resolves to the warnings that come with the history. */
  async #read() {
    const { edits, warnings } = await this.#assistant.history();
    this.#isWaiting = edits.some(({ status }) => status === "pending");
    this.#families = new Map(families(edits).map((family) => [family.edit.edit_id, family]));
    return warnings;
  }

  /** @param {Message[]} warnings */
  #listing(warnings) {
    return JSON.stringify([[...this.#families.keys()], warnings]);
  }

  /** @param {Message[]} warnings */
  #entries(warnings) {
    this.#listed = this.#listing(warnings);
    this.#heads.clear();
    if (!this.#families.size) return emptyState("clock", t("noHistory"), t("noHistoryText"));
    const list = pagedList([...this.#families.values()], ({ edit }) => this.#entry(edit));
    return h("div", { class: "stack" }, messageNotices("warning", warnings), list);
  }

  /** @param {HistoryEntry} edit */
  #entry({ edit_id, summary, changes }) {
    const head = h("div", { class: "item-head" });
    this.#heads.set(edit_id, head);
    this.#drawHead(edit_id);
    const list = pagedList(changes, (change) => h("li", {}, changeView(change)));
    const body = changes.length
      ? h("details", {}, h("summary", {}, summary), list)
      : h("p", {}, summary);
    return h("li", { class: "card entry" }, head, body);
  }

  /** @param {string} editId */
  #drawHead(editId) {
    const [head, family] = [this.#heads.get(editId), this.#families.get(editId)];
    const { access } = this.#assistant.tracker;
    if (head && family) redraw(head, [family, access], () => this.#head(family));
  }

  /** @param {Family} family */
  #head({ edit, writes, undos }) {
    const underWay = [...writes, ...undos].some((each) => each.status === "pending");
    const status = underWay ? "pending" : edit.status;
    const suggestion = writes.at(-1)?.settled ? "settled" : "suggested";
    const state = status === "applied" && edit.kind === "suggestion" ? suggestion : status;
    const mayWrite = !underWay && this.#assistant.tracker.access !== "read";
    /**
     * @param {"undo" | "redo"} name
     * @param {HistoryEntry[]} candidates
     */
    const reversal = (name, candidates) => {
      const target = mayWrite && candidates.findLast(({ undoable }) => undoable);
      const look = /** @type {const} */ ({ icon: name, class: "quiet small" });
      return target && button(t(name), () => this.#reverse(name, target.edit_id), look);
    };
    const when = timeAgo(edit.created_at);
    return [stateBadge(state), when, reversal("undo", writes), reversal("redo", undos)];
  }

  /**
   * @param {"undo" | "redo"} name
   * @param {string} editId
   */
  async #reverse(name, editId) {
    const { tracker } = this.#assistant;
    const undo = () => this.#assistant.undo(editId).finally(() => tracker.refresh());
    const outcome = tracker.enqueue(undo);
    await Promise.allSettled([outcome]);
    await this.refresh();
    await attempt(this.#outlet, async () => {
      const { edit_id, rejected, warnings } = await outcome;
      const undone = rejected.length ? "partly_undone" : "undone";
      if (edit_id) announce(t(name === "redo" ? "redone" : undone));
      fill(this.#outlet, messageNotices("error", rejected), messageNotices("warning", warnings));
      this.#outlet.scrollIntoView({ block: "nearest" });
    });
  }
}

/**
 * @typedef {object} Family An edit with all that has reversed it, oldest first.
 * @property {HistoryEntry} edit
 * @property {HistoryEntry[]} writes The edit, and its redoings.
 * @property {HistoryEntry[]} undos
 */

/** @param {HistoryEntry[]} entries Newest first, as the families are. */
function families(entries) {
  /** @type {Map<string | null, Family>} */
  const byEntry = new Map();
  for (const entry of entries.toReversed()) {
    const family = byEntry.get(entry.undoes) ?? { edit: entry, writes: [], undos: [] };
    const isUndo = family.writes.some(({ edit_id }) => edit_id === entry.undoes);
    (isUndo ? family.undos : family.writes).push(entry);
    byEntry.set(entry.edit_id, family);
  }
  return [...new Set(byEntry.values())].reverse();
}
