/** What an audit has found: totals, the trend, the documents, and the report to take away. */

/** @import { Session } from "../pages/session.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { AuditView, Report, Totals } from "../api/schema.js" */

import { path } from "../api/client.js";
import { fill, h, redraw } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { emptyState, load, notice } from "../ui/states.js";
import { consentLink } from "./access.js";
import { documentRow, failureRow } from "./documents.js";
import { pager } from "./pager.js";
import { documentCount, isRunning } from "./status.js";
import { t } from "./strings.js";
import { trend } from "./trend.js";
import { writtenByRuns } from "./writes.js";

const FORMATS = ["html", "json", "csv"];

export class Results {
  #session;
  #id;
  #context;
  /** @type {string | null | undefined} When the run on show ended; undefined before any is. */
  #shown;
  #tiles = h("dl", { class: "tiles" });
  #trend = h("div");
  #driveNotice = h("div");
  #nothingYet = emptyState("search", t("noResults"), t("noResultsText"));

  element = h("div", { class: "results" });

  /**
   * @param {Session} session
   * @param {string} id
   */
  constructor(session, id) {
    this.#session = session;
    this.#id = id;
    this.#context = { auditId: id, dismiss: (/** @type {string} */ key) => this.#dismiss(key) };
  }

  /**
   * Loads the report at first, and again whenever a run has ended.
   *
   * @param {AuditView} audit
   */
  follow(audit) {
    const ended = audit.last_run?.finished_at ?? null;
    this.#nothingYet.hidden = isRunning(audit);
    if (this.#shown !== undefined && (ended === null || ended === this.#shown)) return;
    this.#shown = ended;
    load(this.element, async () => this.#sections(audit, await this.#report(0, 0)));
  }

  /**
   * @param {number} offset
   * @param {number} limit
   * @returns {Promise<Report>}
   */
  #report(offset, limit) {
    const route = path`/audits/${this.#id}/report?offset=${offset}&limit=${limit}`;
    return this.#session.api.call("GET", route);
  }

  /**
   * @param {AuditView} audit
   * @param {Report} report
   */
  #sections(audit, report) {
    const { runs, totals, warning } = report;
    const { failed } = totals;
    const readable = documentCount(totals) - failed;
    const writers = runs.filter(({ edits }) => edits > 0);
    const hasResults = totals.checked + totals.unchanged + totals.open > 0;
    const written = writtenByRuns(this.#session.api, this.#id, writers);
    this.#count(report);
    fill(this.#driveNotice);
    return [
      warning && (hasResults || !isRunning(audit))
        ? notice("warning", warning.message)
        : !hasResults && this.#nothingYet,
      hasResults && h("section", {}, this.#heading(), this.#tiles),
      writers.length > 0 && section(t("written"), written),
      runs.some((run) => run.finished_at) && section(t("trend"), this.#trend),
      failed > 0 && section(t("unreadable"), this.#driveNotice, this.#failures(audit, failed)),
      readable > 0 && section(t("worstFirst"), this.#documents(failed, readable)),
    ];
  }

  /**
   * Every figure comes from one reply, so that they agree after a dismissal and during a run.
   *
   * @param {Report} report
   */
  #count({ runs, totals }) {
    redraw(this.#tiles, totals, () => tiles(totals));
    redraw(this.#trend, runs, () => trend(runs));
  }

  /**
   * @param {number} offset
   * @param {number} limit
   */
  async #page(offset, limit) {
    const report = await this.#report(offset, limit);
    this.#count(report);
    return report.documents;
  }

  #heading() {
    const links = FORMATS.map((format) => {
      const href = path`/api/v1/audits/${this.#id}/export?format=${format}&language=${language}`;
      const name = format.toUpperCase();
      const props = { href, download: true, "aria-label": t("exportAs", { format: name }) };
      return h("a", { class: "button quiet small", ...props }, icon("download"), name);
    });
    return h("div", { class: "actions" }, h("h2", { class: "eyebrow" }, t("findings")), links);
  }

  /**
   * @param {AuditView} audit
   * @param {number} count
   */
  #failures({ definition }, count) {
    const lacksDrive = !this.#session.me.can_audit_folders && !definition.service_account;
    return pager(t("unreadable"), count, async (offset, limit) => {
      const documents = await this.#page(offset, limit);
      if (lacksDrive && documents.some(({ error }) => error?.code === "MISSING_SCOPE")) {
        const link = consentLink(t("allowDrive"), true);
        fill(this.#driveNotice, notice("warning", h("p", {}, t("foldersNeedDrive")), link));
      }
      return documents.map((failure) =>
        failure.findings.length ? documentRow(failure, this.#context, false) : failureRow(failure),
      );
    });
  }

  /**
   * @param {number} first How many failures come before them in the report.
   * @param {number} count
   */
  #documents(first, count) {
    return pager(t("worstFirst"), count, async (offset, limit) => {
      const documents = await this.#page(first + offset, limit);
      return documents.map((audited, place) => documentRow(audited, this.#context, place === 0));
    });
  }

  /** @param {string} key */
  async #dismiss(key) {
    await this.#session.api.call("POST", "/style/dismissals", { keys: [key] });
    await this.#page(0, 0);
  }
}

/**
 * @param {string} title
 * @param {...Child} children
 */
function section(title, ...children) {
  return h("section", { class: "stack" }, h("h2", { class: "eyebrow" }, title), ...children);
}

/** @param {Totals} totals */
function tiles(totals) {
  const { open, errors, checked, unchanged } = totals;
  return [
    tile(t("openFindings"), open, t("errorCount", { count: errors })),
    tile(t("newFindings"), totals.new, t("inLastRun")),
    tile(t("resolvedFindings"), totals.resolved, t("inLastRun")),
    tile(t("documents"), documentCount(totals), t("readAndUnchanged", { checked, unchanged })),
  ];
}

/**
 * @param {string} label
 * @param {number} figure
 * @param {string} note
 */
function tile(label, figure, note) {
  return h(
    "div",
    { class: "card" },
    h("dt", {}, label),
    h("dd", { class: "figure" }, figure.toLocaleString(language)),
    h("dd", { class: "hint" }, note),
  );
}
