/** The form of a new or edited audit. What is typed outlives a reload and a visit to Google. */

/** @import { Session } from "../pages/session.js" */
/** @import { AuditList, AuditView, Definition, NewAudit } from "../api/schema.js" */
/** @typedef {Definition["action"]} Action */
/** @typedef {Definition["checks"][number]} Check */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { field, submitButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { forget, recall, remember } from "../ui/preferences.js";
import { Problem } from "../ui/problem.js";
import { load, notice } from "../ui/states.js";
import { namesFolders, refusalNotice } from "./access.js";
import { choice, controlsOf, draftOf, group, offer, restore } from "./fields.js";
import { SchedulePicker } from "./schedule.js";
import { backLink } from "./status.js";
import { t } from "./strings.js";
import { TargetCheck } from "./targets.js";

/** @type {Check[]} */
const CHECKS = ["proofreading", "style", "structure", "consistency", "model"];
/** @type {Action[]} */
const ACTIONS = ["report", "comment", "suggest", "fix"];
/** @type {Record<string, string>} */
const FIELD_AT_FAULT = { BAD_DOCUMENT_ID: "targets", BAD_SCHEDULE: "cron" };

/**
 * @param {HTMLElement} page
 * @param {Session} session
 * @param {string} id "new", or that of the audit to edit.
 */
export async function show(page, session, id) {
  const title = t(id === "new" ? "newAudit" : "editAudit");
  const content = h("div");
  setTitle(title);
  fill(page, backLink(), h("div", { class: "page-heading" }, h("h1", {}, title)), content);
  await load(content, async () => {
    const [list, audit] = await Promise.all([
      session.api.call("GET", "/audits"),
      id === "new" ? null : session.api.call("GET", path`/audits/${id}`),
    ]);
    return new AuditForm(session, list, audit).element;
  });
}

class AuditForm {
  #api;
  #audit;
  #usesDrive;
  #draftName;
  #tried;
  /** The targets about which the person has been warned, and may now save all the same. */
  #warnedOf = "";
  /** In the draft, so that Create, pressed again after a lost reply, makes no second audit. */
  #requestId = h("input", { type: "hidden", name: "request", value: randomId() });
  #schedule = new SchedulePicker();
  #name = h("input", { name: "name", required: true, maxlength: 200, autocomplete: "off" });
  #targets = h("textarea", {
    name: "targets",
    rows: 4,
    required: true,
    spellcheck: "false",
    placeholder: "https://drive.google.com/drive/folders/…\nhttps://docs.google.com/document/d/…",
  });
  #tokens = h("input", { name: "tokens", type: "number", required: true, min: 1, max: 1e9 });
  #outlet = h("div");
  #submit;

  /**
   * @param {Session} session
   * @param {AuditList} list Which also says what this server can do.
   * @param {AuditView | null} audit The one to edit.
   */
  constructor({ api, me }, list, audit) {
    this.#api = api;
    this.#audit = audit;
    this.#usesDrive = list.audits.some(({ uses_drive }) => uses_drive);
    this.#draftName = `audit-draft.${me.email}.${audit?.id ?? "new"}`;
    this.#tried = new TargetCheck(api);
    const label = t(audit ? "save" : "create");
    this.#submit = submitButton(label, () => this.#save(), { class: "primary" });
    this.#name.required = !audit;
    this.#tokens.value = "200000";
    this.element = h(
      "form",
      { class: "audit-form stack", oninput: () => this.#changed() },
      this.#requestId,
      h(
        "div",
        { class: "card stack" },
        field(t("name"), this.#name),
        field(t("targets"), this.#targets, t("targetsHint")),
        this.#tried.element,
      ),
      this.#checks(me.offline),
      actions(),
      this.#timing(list),
      this.#outlet,
      h("div", { class: "actions" }, this.#cancel(), this.#submit),
    );
    if (audit) this.#fill(audit.definition);
    restore(this.element, recall(this.#draftName, "sessionStorage"));
    this.#arrange();
    const tryTargets = () => this.#tried.run(this.#definition());
    for (const control of [this.#targets, this.#control("service")]) {
      control?.addEventListener("change", tryTargets);
    }
    tryTargets();
  }

  /** @param {Definition} definition */
  #fill(definition) {
    const { name, targets, checks, model_tokens, action, digest, service_account } = definition;
    const states = [
      ["name", name],
      ["targets", targets.join("\n")],
      ["tokens", String(model_tokens)],
      ...CHECKS.map((check) => [`checks=${check}`, checks.includes(check)]),
      [`action=${action}`, true],
      ["digest=on", digest],
      ["service=on", service_account],
    ];
    restore(this.element, JSON.stringify(states));
    this.#schedule.choose(definition);
  }

  /** @param {boolean} offline */
  #checks(offline) {
    const boxes = CHECKS.map((value) => {
      const disabled = value === "model" && offline;
      const props = { name: "checks", value, checked: value !== "model", disabled };
      return choice(t(value), t(disabled ? "modelMissing" : `${value}Hint`), props);
    });
    return group(
      t("checks"),
      h("div", { class: "choices" }, boxes),
      field(t("tokens"), this.#tokens, t("tokensHint")),
    );
  }

  /** @param {AuditList} list */
  #timing({ can_send_digest, can_use_service_account }) {
    const asService = can_use_service_account || this.#audit?.definition.service_account;
    return group(
      t("when"),
      this.#schedule.element,
      h(
        "div",
        { class: "choices" },
        !this.#audit && choice(t("startNow"), t("startNowHint"), { name: "start", checked: true }),
        can_send_digest && choice(t("digest"), t("digestHint"), { name: "digest" }),
        asService && choice(t("serviceAccount"), t("serviceAccountHint"), { name: "service" }),
      ),
    );
  }

  #cancel() {
    const onclick = () => forget(this.#draftName, "sessionStorage");
    const href = this.#audit ? path`/audits/${this.#audit.id}` : "/audits";
    return h("a", { class: "button quiet", href, onclick }, t("cancel"));
  }

  #changed() {
    this.#arrange();
    for (const control of this.element.elements) control.ariaInvalid = null;
    remember(this.#draftName, draftOf(this.element), "sessionStorage");
  }

  #arrange() {
    const { checks, targets } = this.#definition();
    this.#schedule.arrange();
    offer(this.#tokens, checks.includes("model"));
    this.#targets.setCustomValidity(targets.length ? "" : t("targetsMissing"));
    this.#control("checks")?.setCustomValidity(checks.length ? "" : t("checksMissing"));
  }

  /** @returns {NewAudit & Pick<Definition, "checks">} */
  #definition() {
    const data = new FormData(this.element);
    const checks = /** @type {Check[]} */ (data.getAll("checks"));
    return {
      name: this.#name.value,
      targets: this.#targets.value.split("\n").filter((line) => line.trim()),
      checks,
      model_tokens: checks.includes("model") ? this.#tokens.valueAsNumber : undefined,
      action: /** @type {Action} */ (data.get("action")),
      ...this.#schedule.value,
      service_account: data.has("service"),
      digest: data.has("digest"),
    };
  }

  async #save() {
    if (!this.element.reportValidity()) return;
    const definition = this.#definition();
    if (!(await this.#tried.run(definition)) && this.#warn()) return;
    const request_id = this.#requestId.value;
    /** @type {AuditView} */
    let audit;
    fill(this.#outlet);
    try {
      audit = this.#audit
        ? await this.#api.call("PATCH", path`/audits/${this.#audit.id}`, definition)
        : await this.#api.call("POST", "/audits", { ...definition, request_id });
    } catch (error) {
      return this.#refuse(error, definition);
    }
    forget(this.#draftName, "sessionStorage");
    if (new FormData(this.element).has("start")) {
      // The audit exists even if it does not start, and its page then says so and offers a run.
      await Promise.allSettled([this.#api.call("POST", path`/audits/${audit.id}/start`)]);
    }
    this.#submit.disabled = true;
    location.replace(path`/audits/${audit.id}`);
  }

  /** Leads to what is wrong with the targets. False if that has been done for these already. */
  #warn() {
    if (this.#warnedOf === this.#targets.value) return false;
    this.#warnedOf = this.#targets.value;
    fill(this.#outlet, notice("warning", t("saveAnyway")));
    (this.#tried.element.querySelector("a") ?? this.#targets).focus();
    return true;
  }

  /**
   * @param {unknown} error
   * @param {NewAudit} definition
   */
  #refuse(error, definition) {
    const refusal = refusalNotice(error, this.#usesDrive || namesFolders(definition));
    const atFault = error instanceof Problem && this.#control(FIELD_AT_FAULT[error.code ?? ""]);
    fill(this.#outlet, refusal);
    if (atFault && !atFault.disabled) {
      atFault.ariaInvalid = "true";
      atFault.focus({ preventScroll: true });
    } else {
      refusal.querySelector("a")?.focus();
    }
    this.#outlet.scrollIntoView({ block: "nearest" });
  }

  /** @param {string | undefined} name */
  #control(name) {
    return controlsOf(this.element).find((control) => control.name === name);
  }
}

function actions() {
  const radios = ACTIONS.map((value) => {
    const props = { type: "radio", name: "action", value, checked: value === "report" };
    return choice(t(value), t(`${value}Hint`), props);
  });
  return group(t("action"), h("div", { class: "choices" }, radios));
}

/** `crypto.randomUUID` is missing where a page is served without TLS. */
function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
