/** What Docmile has written in the document, newest first, with undo and redo. */

/** @import { HistoryEntry } from "../api/schema.js" */
/** @import { Assistant } from "./assistant.js" */

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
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
    await load(this.#list, () => this.#entries());
    this.#pollIfWaiting();
  }

  /** Brings it up to date, if it is on show. */
  async refresh() {
    if (this.element.hidden) return;
    await attempt(this.#outlet, async () => fill(this.#list, await this.#entries()));
    this.#pollIfWaiting();
  }

  #pollIfWaiting() {
    clearTimeout(this.#poll);
    if (this.#isWaiting) this.#poll = setTimeout(() => this.refresh(), POLL_MILLISECONDS);
  }

  async #entries() {
    const { edits: all, warnings } = await this.#assistant.history();
    this.#isWaiting = all.some(({ status }) => status === "pending");
    if (!all.length) return emptyState("clock", t("noHistory"), t("noHistoryText"));
    const list = pagedList(families(all), (family) => this.#entry(family));
    return h("div", { class: "stack" }, messageNotices("warning", warnings), list);
  }

  /** @param {Family} family */
  #entry({ edit, writes, undos }) {
    const { created_at, kind, summary, changes } = edit;
    const underWay = [...writes, ...undos].some((each) => each.status === "pending");
    const status = underWay ? "pending" : edit.status;
    const suggestion = writes.at(-1)?.settled ? "settled" : "suggested";
    const state = status === "applied" && kind === "suggestion" ? suggestion : status;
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
    return h(
      "li",
      { class: "card entry" },
      h(
        "div",
        { class: "item-head" },
        stateBadge(state),
        timeAgo(created_at),
        reversal("undo", writes),
        reversal("redo", undos),
      ),
      changes.length > 0
        ? h(
            "details",
            {},
            h("summary", {}, summary),
            pagedList(changes, (change) => h("li", {}, changeView(change))),
          )
        : h("p", {}, summary),
    );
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
