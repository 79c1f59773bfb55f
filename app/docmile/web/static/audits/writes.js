/** What each run wrote, with a way into each document and an undo for an edit or the whole run. */

/** @import { Api } from "../api/client.js" */
/** @import { LeftEdit, RunEdit, RunEdits, RunUndone, RunView } from "../api/schema.js" */

import { path } from "../api/client.js";
import { button, confirmDialog } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt, badge, notice } from "../ui/states.js";
import { pager } from "./pager.js";
import { dateAndTime } from "./status.js";
import { t } from "./strings.js";

/**
 * @param {Api} api
 * @param {string} auditId
 * @param {RunView[]} runs Those that wrote anything, the newest first.
 */
export function writtenByRuns(api, auditId, runs) {
  const rows = runs.map((run) => h("li", {}, new RunWrites(api, auditId, run).element));
  return h("ul", { class: "card rows documents writes" }, rows);
}

class RunWrites {
  #api;
  #route;
  #run;
  #outlet = h("div", { tabindex: -1 });
  #list = h("div");
  #undoRun = button(t("undoRun"), () => this.#undoAll(), { icon: "undo", class: "small" });

  /**
   * @param {Api} api
   * @param {string} auditId
   * @param {RunView} run
   */
  constructor(api, auditId, run) {
    this.#api = api;
    this.#route = path`/audits/${auditId}/runs/${run.id}`;
    this.#run = run;
    const count = h("span", { class: "actions" }, badge(t("editCount", { count: run.edits })));
    const when = h("strong", {}, dateAndTime(run.started_at));
    this.#undoRun.hidden = true;
    this.element = h(
      "details",
      {},
      h("summary", { class: "line" }, icon("chevron"), when, count),
      h("div", { class: "findings stack" }, this.#undoRun, this.#outlet, this.#list),
    );
    this.element.addEventListener("toggle", () => this.#show(), { once: true });
  }

  #show() {
    const pages = pager(t("written"), this.#run.edits, async (offset, limit) => {
      const edits = await this.#edits(offset, limit);
      return edits.map((edit, place) => this.#row(edit, offset + place));
    });
    fill(this.#list, pages);
  }

  /**
   * @param {number} offset
   * @param {number} limit
   */
  async #edits(offset, limit) {
    const route = `${this.#route}/edits?offset=${offset}&limit=${limit}`;
    /** @type {RunEdits} */
    const page = await this.#api.call("GET", route);
    this.#undoRun.hidden = !page.undoable;
    return page.edits;
  }

  /**
   * @param {RunEdit} written
   * @param {number} offset Its place among the run's edits.
   * @returns {HTMLLIElement}
   */
  #row({ title, url, edit }, offset) {
    const name = title || t("untitled");
    const link = h("a", { href: url, target: "_blank", rel: "noopener", dir: "auto" }, name);
    const undoOne = () =>
      attempt(this.#outlet, async () => {
        const { undone, left } = await this.#undo(offset, 1);
        const [now] = await this.#edits(offset, 1);
        if (now) row.replaceWith(this.#row(now, offset));
        this.#report(undone, left);
      });
    const undo = button(t("undo"), undoOne, { icon: "undo", class: "small" });
    undo.ariaLabel = `${t("undo")}: ${name}`;
    const state = edit.settled ? "settled" : edit.status;
    const stateBadge = state !== "applied" && badge(t(`edit_${state}`));
    const row = h(
      "li",
      {},
      h("div", {}, link, h("p", { class: "hint", dir: "auto" }, edit.summary)),
      h("div", { class: "actions" }, stateBadge, edit.undoable && undo),
    );
    return row;
  }

  async #undoAll() {
    const question = { title: t("undoRunTitle"), text: t("undoRunText"), action: t("undoRun") };
    if (!(await confirmDialog(question))) return;
    await attempt(this.#outlet, async () => {
      let undone = 0;
      const left = [];
      for (let offset = /** @type {number | null} */ (0); offset !== null; ) {
        const page = await this.#undo(offset, 20);
        undone += page.undone;
        left.push(...page.left);
        offset = page.next_offset;
      }
      this.#report(undone, left);
    });
    this.#show();
  }

  /**
   * @param {number} offset
   * @param {number} limit
   * @returns {Promise<RunUndone>}
   */
  #undo(offset, limit) {
    return this.#api.call("POST", `${this.#route}/undo?offset=${offset}&limit=${limit}`);
  }

  /**
   * @param {number} undone
   * @param {LeftEdit[]} left
   */
  #report(undone, left) {
    const reasons = left.map(({ title, reason }) =>
      h("p", {}, h("strong", {}, title || t("untitled")), ": ", reason.message),
    );
    const total = h("p", {}, t("undoneCount", { count: undone }));
    fill(this.#outlet, notice(left.length ? "warning" : "success", total, reasons));
    this.#outlet.focus();
  }
}
