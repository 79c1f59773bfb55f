/** An audit's documents, each with its findings or with why it failed. */

/** @import { DocumentReport, FindingView } from "../api/schema.js" */

import { path } from "../api/client.js";
import { faultView } from "../panel/diff.js";
import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, attempt, badge, notice, pagedList } from "../ui/states.js";
import { dateAndTime, findingBadges } from "./status.js";
import { t } from "./strings.js";

/**
 * @typedef {object} Context
 * @property {string} auditId
 * @property {(key: string) => Promise<void>} dismiss
 */

const SEVERITY = /** @type {const} */ ({ error: "error", suggestion: "suggestion", info: "note" });

/** @param {DocumentReport} failure */
export function failureRow({ id, title, error }) {
  const name = h("strong", { dir: "auto" }, title || id);
  const reason = h("p", { class: "hint" }, error?.message);
  return h("li", { class: "failure" }, icon("error"), h("div", {}, name, reason));
}

/**
 * @param {DocumentReport} audited
 * @param {Context} context
 * @param {boolean} unfolded
 */
export function documentRow(audited, context, unfolded) {
  const name = h("strong", { dir: "auto" }, audited.title || t("untitled"));
  if (audited.findings.length + audited.resolved.length || audited.error) {
    return h("li", {}, new FindingList(audited, context).details(name, unfolded));
  }
  const state = audited.status === "pending" ? badge(t("pending")) : countBadges([], 0, true);
  return h("li", { class: "line" }, icon("document"), name, h("span", { class: "actions" }, state));
}

class FindingList {
  #document;
  #context;
  #badges = h("span", { class: "actions" });
  #outlet = h("div");
  /** @type {Set<string>} */
  #dismissed = new Set();
  /** @type {Map<FindingView, HTMLElement>} */
  #actions = new Map();

  /**
   * @param {DocumentReport} audited
   * @param {Context} context
   */
  constructor(audited, context) {
    this.#document = audited;
    this.#context = context;
    this.#count();
  }

  /**
   * @param {HTMLElement} name
   * @param {boolean} open
   */
  details(name, open) {
    const summary = h("summary", { class: "line" }, icon("chevron"), name, this.#badges);
    const element = h("details", { open }, summary);
    element.addEventListener("toggle", () => element.append(this.#content()), { once: true });
    return element;
  }

  #content() {
    const { findings, resolved, error } = this.#document;
    const newFirst = findings.toSorted((a, b) => Number(isNew(b)) - Number(isNew(a)));
    return h(
      "div",
      { class: "findings stack" },
      error && notice("warning", error.message),
      this.#outlet,
      pagedList([...newFirst, ...resolved], (finding) => this.#row(finding)),
    );
  }

  /** @param {FindingView} finding */
  #row(finding) {
    const { state, severity, comment, related } = finding;
    const actions = h("div", { class: "actions" }, this.#actionsOn(finding));
    const kind = h("span", { class: "kind" }, t(SEVERITY[severity]));
    const places = related.map(({ text }) => text).join(" · ");
    const others = places && h("p", { class: "hint", dir: "auto" }, t("related", { places }));
    this.#actions.set(finding, actions);
    return h(
      "li",
      { class: `${severity} ${state}` },
      h("div", {}, excerpt(finding), h("p", { class: "hint" }, kind, " · ", comment), others),
      actions,
    );
  }

  /** @param {FindingView} finding */
  #actionsOn(finding) {
    const { id, key, state, replacement, fix_state, text_to_highlight: text } = finding;
    if (state === "resolved") return [badge(t("resolved"), "success")];
    if (this.#dismissed.has(key)) return [badge(t("dismissed"))];
    // A suggestion is settled in Docs.
    const waits = fix_state === "suggested";
    const href = waits
      ? this.#document.url
      : path`/d/${this.#document.id}?audit=${this.#context.auditId}&finding=${id}`;
    const label = t(replacement === null || waits ? "view" : "viewFix");
    return [
      badge(t(state), state === "new" ? "info" : ""),
      fix_state && badge(t(`fix_${fix_state}`)),
      h("a", { class: "button small", href, "aria-label": `${label}: ${text}` }, label),
      iconButton("close", t("dismiss", { text }), () => this.#dismiss(key)),
    ];
  }

  /** @param {string} key Every occurrence of one fault in the document has the same. */
  #dismiss(key) {
    return attempt(this.#outlet, async () => {
      await this.#context.dismiss(key);
      this.#dismissed.add(key);
      for (const [finding, actions] of this.#actions) {
        if (finding.key === key) fill(actions, this.#actionsOn(finding));
      }
      this.#count();
      announce(t("dismissed"));
    });
  }

  #count() {
    const { findings, resolved, status, seen_at, error } = this.#document;
    const read = status === "checked" || status === "unchanged";
    const standing = findings.filter(({ key }) => !this.#dismissed.has(key));
    fill(
      this.#badges,
      !read && badge(seen_at ? t("asOf", { when: dateAndTime(seen_at) }) : t("pending"), "warning"),
      read && error && badge(t("hasWarning"), "warning"),
      countBadges(standing, resolved.length, read && !error),
    );
  }
}

/** @param {FindingView} finding */
function isNew({ state }) {
  return state === "new";
}

/**
 * @param {FindingView[]} open
 * @param {number} resolved
 * @param {boolean} whole
 */
function countBadges(open, resolved, whole) {
  const errors = open.filter(({ severity }) => severity === "error").length;
  const fresh = open.filter(isNew).length;
  return findingBadges({ open: open.length, errors, new: fresh, resolved }, whole);
}

/**
 * A finding among the few whole words around it.
 *
 * @param {FindingView} finding
 */
function excerpt({ before, text_to_highlight: text, replacement, after }) {
  const lead = before.replace(/^.+?\s(?=(?:\S+\s+){5}\S*$)/s, "…\u00a0");
  const tail = after.replace(/^(\S*(?:\s+\S+){5})\s.+$/s, "$1\u00a0…");
  return faultView(text, replacement, lead, tail);
}
