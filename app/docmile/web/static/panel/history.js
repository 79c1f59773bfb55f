/** What Docmile has written in the document, newest first, with undo. */

/** @import { HistoryEntry } from "../api/schema.js" */
/** @import { Assistant } from "./assistant.js" */

import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, attempt, emptyState, load, pagedList, timeAgo } from "../ui/states.js";
import { changeView } from "./diff.js";
import { messageNotices } from "./messages.js";
import { t } from "./strings.js";

const TONES = {
  applied: "success",
  unknown: "warning",
  partly_undone: "warning",
  undone: "",
  pending: "",
  expired: "",
};

export class HistoryView {
  #assistant;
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

  show() {
    fill(this.#outlet);
    return load(this.#list, () => this.#entries());
  }

  async #entries() {
    // An undo shows in the status of the edit that it took back.
    const edits = (await this.#assistant.history()).filter(({ kind }) => kind !== "undo");
    if (!edits.length) return emptyState("clock", t("noHistory"), t("noHistoryText"));
    return pagedList(edits, (edit) => this.#entry(edit));
  }

  /** @param {HistoryEntry} edit */
  #entry({ edit_id, created_at, kind, status, summary, undoable, changes }) {
    const label = status === "applied" && kind === "suggestion" ? "suggested" : status;
    const undo = () => attempt(this.#outlet, () => this.#undo(edit_id));
    return h(
      "li",
      { class: "card entry" },
      h(
        "div",
        { class: "item-head" },
        h("span", { class: `badge ${TONES[status]}` }, t(label)),
        timeAgo(created_at),
        undoable && button(t("undo"), undo, { icon: "undo", class: "quiet small" }),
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

  /** @param {string} editId */
  async #undo(editId) {
    const { edit_id, rejected, warnings } = await this.#assistant.undo(editId);
    if (edit_id) announce(t(rejected.length ? "partly_undone" : "undone"));
    fill(this.#list, await this.#entries());
    fill(this.#outlet, messageNotices("error", rejected), messageNotices("warning", warnings));
    this.#outlet.scrollIntoView({ block: "nearest" });
  }
}
