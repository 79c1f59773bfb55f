/** The list of a person's audits, or for an administrator everyone's. */

/** @import { Session } from "../pages/session.js" */
/** @import { AuditView, AuditList } from "../api/schema.js" */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { segmented } from "../ui/controls.js";
import { fill, h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { badge, emptyState, skeleton, timeAgo } from "../ui/states.js";
import { Poller } from "./poller.js";
import {
  documentCount,
  findingBadges,
  isRunning,
  nameOf,
  noWorkerNotice,
  ownerLine,
  progressOf,
  stateBadge,
  timing,
} from "./status.js";
import { t } from "./strings.js";

/**
 * @param {HTMLElement} page
 * @param {Session} session
 */
export async function show(page, { api, me }) {
  let everyone = me.is_admin && new URLSearchParams(location.search).has("all");
  const [outlet, list] = [h("div"), new List()];
  const poller = new Poller({
    /** @returns {Promise<AuditList>} */
    fetch: () => api.call("GET", `/audits?all=${everyone}`),
    show: (state) => list.show(state),
    isBusy: ({ audits }) => audits.some(isRunning),
    outlet,
  });
  const whose = { mine: t("mine"), all: t("everyones") };
  const scope = segmented(t("whose"), whose, everyone ? "all" : "mine", (chosen) => {
    everyone = chosen === "all";
    history.replaceState(null, "", everyone ? "/audits?all" : "/audits");
    poller.refresh();
  });
  const body = h("div", { class: "stack" }, me.is_admin && scope, outlet, list.element);
  setTitle(t("audits"));
  fill(page, heading(), body);
  await poller.refresh();
}

function heading() {
  return h(
    "div",
    { class: "page-heading" },
    h("div", {}, h("h1", {}, t("audits")), h("p", {}, t("intro"))),
    h("a", { class: "button primary", href: "/audits/new" }, icon("plus"), t("newAudit")),
  );
}

class List {
  #warning = h("div");
  #content = h("div", { class: "awaited" }, skeleton());
  /** @type {Map<string, Row>} */
  #rows = new Map();

  element = h("div", { class: "stack" }, this.#warning, this.#content);

  /** @param {AuditList} state */
  show({ audits, workers }) {
    const stalled = workers === 0 && audits.length > 0;
    const rows = audits.map((audit) => this.#row(audit));
    const ids = audits.map(({ id }) => id);
    redraw(this.#warning, stalled, () => stalled && noWorkerNotice());
    redraw(this.#content, ids, () =>
      rows.length
        ? h("ul", { class: "card rows audit-list" }, rows)
        : emptyState("chart", t("noAudits"), t("noAuditsText")),
    );
  }

  /** @param {AuditView} audit */
  #row(audit) {
    const row = this.#rows.get(audit.id) ?? new Row(audit);
    this.#rows.set(audit.id, row);
    row.show(audit);
    return row.element;
  }
}

class Row {
  #state = h("span");
  #facts = h("div", { class: "facts hint" });
  #outcome = h("div", { class: "outcome" });

  /** @param {AuditView} audit */
  constructor(audit) {
    const link = h("a", { href: path`/audits/${audit.id}`, dir: "auto" }, nameOf(audit));
    const title = h("div", { class: "title" }, link, this.#state);
    this.element = h("li", {}, h("div", {}, title, this.#facts), this.#outcome);
  }

  /** @param {AuditView} audit */
  show(audit) {
    redraw(this.#state, audit, () => stateBadge(audit));
    redraw(this.#facts, audit, () => [h("p", {}, timing(audit)), ownerLine(audit)]);
    redraw(this.#outcome, audit.last_run, () => outcome(audit));
  }
}

/** @param {AuditView} audit */
function outcome({ last_run: run }) {
  if (!run) return h("p", { class: "hint" }, t("notRun"));
  if (!run.finished_at) return h("p", { class: "hint" }, progressOf(run));
  const { status, totals } = run;
  const count = documentCount(totals);
  const summary = status === "finished" ? t("documentCount", { count }) : t(status);
  const badges = [
    totals.failed > 0 && badge(t("failedCount", { count: totals.failed }), "error"),
    ...findingBadges(totals, !run.warning),
  ];
  return [
    status === "finished" && h("div", { class: "actions" }, badges),
    h("p", { class: "hint" }, `${summary} · `, timeAgo(run.finished_at)),
  ];
}
