/** One audit's page: what it is doing, what it needs, and what can be done with it. */

/** @import { Session } from "../pages/session.js" */
/** @import { AuditView, AuditList, RunView } from "../api/schema.js" */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { button, confirmDialog, iconButton } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { forget, recall, remember } from "../ui/preferences.js";
import { announce, notice, skeleton } from "../ui/states.js";
import { consentLink, isDeadGrant, refusalNotice } from "./access.js";
import { Poller } from "./poller.js";
import { Results } from "./results.js";
import {
  backLink,
  documentCount,
  isRunning,
  nameOf,
  noWorkerNotice,
  ownerLine,
  progressOf,
  stateBadge,
  timing,
} from "./status.js";
import { t } from "./strings.js";

/** @typedef {{audit: AuditView, workers: number}} State */

/** Names the audit to resume on coming back from Google. An address could be sent by anyone. */
const TO_RESUME = "audit-to-resume";

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {string} id
 */
export async function show(page, session, id) {
  const view = new AuditPage(session, id);
  setTitle(t("audits"));
  fill(page, backLink(), view.element);
  await view.open();
}

class AuditPage {
  #session;
  #id;
  #poller;
  #results;
  /** @type {AuditView | undefined} */
  #audit;
  #usesDrive = false;
  #summary = h("div", { class: "awaited" }, skeleton());
  #controls = h("div", { class: "actions" });
  #notices = h("div", { class: "stack" });
  #outlet = h("div");
  #progress = new Progress(() => this.#stop());

  /**
   * @param {Session} session
   * @param {string} id
   */
  constructor(session, id) {
    const outlet = h("div");
    this.#session = session;
    this.#id = id;
    this.#results = new Results(session, id);
    this.#poller = new Poller({
      fetch: () => this.#fetch(),
      show: (state) => this.#show(state),
      isBusy: ({ audit }) => isRunning(audit),
      outlet,
    });
    this.element = h(
      "div",
      { class: "stack" },
      outlet,
      h("div", { class: "page-heading" }, this.#summary, this.#controls),
      this.#outlet,
      this.#notices,
      this.#progress.element,
      this.#results.element,
    );
  }

  async open() {
    const wanted = recall(TO_RESUME, "sessionStorage") === this.#id;
    forget(TO_RESUME, "sessionStorage");
    await this.#poller.refresh();
    if (wanted && this.#session.me.connected) await this.#order("resume");
  }

  /** @returns {Promise<State>} */
  async #fetch() {
    const { api } = this.#session;
    /** @type {AuditList} Only the list says whether any worker is running. */
    const { audits, workers } = await api.call("GET", "/audits");
    // One grant serves all of a person's audits.
    this.#usesDrive = audits.some(({ uses_drive }) => uses_drive);
    const own = audits.find(({ id }) => id === this.#id);
    return { workers, audit: own ?? (await api.call("GET", path`/audits/${this.#id}`)) };
  }

  /** @param {State} state */
  #show({ audit, workers }) {
    const { own, paused, pause_reason, last_run: run } = audit;
    const ended = this.#audit && isRunning(this.#audit) && !isRunning(audit);
    this.#audit = audit;
    setTitle(nameOf(audit));
    redraw(this.#summary, [own, paused, audit.next_run, run?.status], () => summary(audit));
    redraw(this.#controls, [own, paused], () => this.#buttons(audit));
    redraw(this.#notices, [own, pause_reason, run?.error, workers === 0], () => [
      workers === 0 && noWorkerNotice(),
      this.#trouble(audit),
      !own && notice("info", t("notYours")),
    ]);
    this.#progress.show(isRunning(audit) ? run : null, own);
    if (own) this.#results.follow(audit);
    if (ended && run) announce(outcomeOf(run));
  }

  /** @param {AuditView} audit */
  #buttons({ own, paused, definition }) {
    const pause = button(t("pause"), () => this.#order("pause"), { icon: "pause" });
    const resume = button(t("resume"), () => this.#order("resume"), { icon: "clock" });
    return [
      own
        ? button(t("runNow"), () => this.#order("start"), { icon: "play", class: "primary" })
        : button(t("takeOver"), () => this.#takeOver(), { class: "primary" }),
      paused ? own && resume : definition.cron !== null && pause,
      own && h("a", { class: "button", href: path`/audits/${this.#id}?edit=1` }, t("edit")),
      iconButton("trash", t("delete"), () => this.#delete()),
    ];
  }

  /** @param {AuditView} audit */
  #trouble({ own, pause_reason, last_run, definition }) {
    const reason = pause_reason ?? last_run?.error;
    if (!reason) return null;
    if (own && isDeadGrant(reason.code) && !definition.service_account) {
      if (this.#session.me.connected && !pause_reason) return notice("info", t("reconnected"));
      const label = t(pause_reason ? "reconnectAndResume" : "reconnect");
      const onLeave = () => pause_reason && remember(TO_RESUME, this.#id, "sessionStorage");
      const link = consentLink(label, this.#usesDrive, onLeave);
      return notice("error", h("p", {}, t(pause_reason ? "pausedForGrant" : "needsGrant")), link);
    }
    return notice("error", t(pause_reason ? "pausedFor" : "failedFor", { reason: reason.message }));
  }

  /** @param {...("start" | "pause" | "resume" | "take-over")} orders */
  async #order(...orders) {
    fill(this.#outlet);
    try {
      for (const order of orders) {
        this.#audit = await this.#session.api.call("POST", path`/audits/${this.#id}/${order}`);
      }
      if (this.#audit) announce(stateBadge(this.#audit).textContent);
    } catch (error) {
      this.#refuse(error);
    }
    await this.#poller.refresh();
  }

  /** Pausing is what ends a run, so a schedule that was on is put back on. */
  #stop() {
    return this.#audit?.paused ? this.#order("pause") : this.#order("pause", "resume");
  }

  async #takeOver() {
    const question = { title: t("takeOverTitle"), text: t("takeOverText"), action: t("takeOver") };
    if (await confirmDialog(question)) await this.#order("take-over");
  }

  async #delete() {
    const question = { title: t("deleteTitle"), text: t("deleteText"), action: t("delete") };
    if (!(await confirmDialog(question))) return;
    try {
      await this.#session.api.call("DELETE", path`/audits/${this.#id}`);
      location.replace(this.#audit?.own ? "/audits" : "/audits?all");
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    fill(this.#outlet, refusalNotice(error, this.#usesDrive));
  }
}

class Progress {
  #label = h("p");
  #bar = h("progress", { "aria-label": t("running") });
  #stop;

  /** @param {() => unknown} stop */
  constructor(stop) {
    this.#stop = button(t("stop"), stop, { icon: "close", class: "quiet small" });
    const line = h("div", { class: "actions" }, h("span", { class: "spinner" }), this.#label);
    line.append(this.#stop);
    this.element = h("div", { class: "card stack run", hidden: true }, line, this.#bar);
  }

  /**
   * @param {RunView | null} run The one under way.
   * @param {boolean} stoppable
   */
  show(run, stoppable) {
    this.element.hidden = !run;
    if (!run) return;
    this.#stop.hidden = !stoppable;
    this.#label.textContent = progressOf(run);
    this.#bar.max = documentCount(run.totals) || 1;
    if (run.listed) this.#bar.value = this.#bar.max - run.totals.pending;
    else this.#bar.removeAttribute("value");
  }
}

/** @param {AuditView} audit */
function summary(audit) {
  const { targets, checks, action, service_account, digest } = audit.definition;
  const facts = [
    t("targetCount", { count: targets.length }),
    checks.map((check) => t(check)).join(", "),
    t(action),
    service_account && t("serviceAccount"),
    digest && t("digest"),
  ];
  return [
    h("div", { class: "title" }, h("h1", { dir: "auto" }, nameOf(audit)), stateBadge(audit)),
    h("p", {}, timing(audit)),
    ownerLine(audit),
    h(
      "details",
      { class: "definition hint" },
      h("summary", {}, facts.filter(Boolean).join(" · ")),
      h("p", {}, targets.join("\n")),
    ),
  ];
}

/** @param {RunView} run */
function outcomeOf({ warning, totals }) {
  return warning?.message ?? t("runFinished", { ...totals });
}
