/** How an audit and its last run are doing, as the list and the audit's own page both say it. */

/** @import { AuditView, RunView, Totals } from "../api/schema.js" */

import { h } from "../ui/dom.js";
import { language } from "../ui/i18n.js";
import { icon } from "../ui/icons.js";
import { badge, notice } from "../ui/states.js";
import { describeSchedule } from "./schedule.js";
import { t } from "./strings.js";

/** @param {AuditView} audit */
export function nameOf({ id, definition }) {
  return definition.name || t("unnamed", { id });
}

/** @param {AuditView} audit */
export function ownerLine({ own, owner }) {
  return !own && h("p", {}, t("ownedBy", { owner: owner ?? t("terminal") }));
}

/** @param {AuditView} audit */
export function isRunning({ last_run }) {
  return last_run !== null && last_run.finished_at === null;
}

/** @param {Totals} totals */
export function documentCount({ checked, unchanged, failed, pending }) {
  return checked + unchanged + failed + pending;
}

/**
 * @param {string} datetime
 * @param {string} [timeZone] Instead of the browser's.
 */
export function dateAndTime(datetime, timeZone) {
  return new Date(datetime).toLocaleString(language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    hourCycle: "h23",
    timeZone,
  });
}

/** @param {AuditView} audit */
export function stateBadge({ last_run, paused, pause_reason, definition }) {
  const status = last_run?.status;
  if (status === "queued" || status === "running") return badge(t(status), "info");
  if (pause_reason) return badge(t("needsAttention"), "error");
  if (paused) return badge(t("paused"), "warning");
  if (status === "failed") return badge(t("failed"), "error");
  if (status === "finished" && last_run?.warning) return badge(t("incomplete"), "warning");
  return definition.cron === null ? badge(t("onDemand")) : badge(t("scheduled"), "success");
}

/**
 * The schedule, and when it next falls due.
 *
 * @param {AuditView} audit
 */
export function timing({ definition, next_run }) {
  const schedule = describeSchedule(definition);
  if (!next_run) return schedule;
  // The server gives it on the schedule's own clock, whose zone this browser may not know.
  const when = dateAndTime(`${next_run.slice(0, "YYYY-MM-DDThh:mm".length)}Z`, "UTC");
  return `${schedule} · ${t("nextRun", { when })}`;
}

/** @param {RunView} run One that is under way. */
export function progressOf({ status, listed, totals }) {
  const count = documentCount(totals);
  if (status === "queued") return t("waiting");
  return listed ? t("progress", { done: count - totals.pending, count }) : t("listing", { count });
}

/**
 * A badge for each kind of finding that there is any of.
 *
 * @param {Pick<Totals, "open" | "errors" | "new" | "resolved">} counts
 * @param {boolean} whole Whether everything was read, without which none is no all-clear.
 */
export function findingBadges({ open, errors, new: fresh, resolved }, whole) {
  return [
    open === 0 && whole && badge(t("noFindings"), "success"),
    errors > 0 && badge(t("errorCount", { count: errors }), "error"),
    open > errors && badge(t("suggestionCount", { count: open - errors }), "suggestion"),
    fresh > 0 && badge(t("newCount", { count: fresh }), "info"),
    resolved > 0 && badge(t("resolvedCount", { count: resolved }), "success"),
  ];
}

export function noWorkerNotice() {
  const [before, after] = t("noWorker").split("|");
  return notice("warning", h("p", {}, before, h("code", {}, "docmile worker"), after));
}

export function backLink() {
  return h("a", { class: "button quiet small back", href: "/audits" }, icon("back"), t("audits"));
}
