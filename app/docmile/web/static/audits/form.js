/** The page that creates an audit. What is typed outlives a reload and a visit to Google. */

/** @import { Session } from "../pages/session.js" */
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { AuditView, Definition, NewAudit } from "../api/schema.js" */
/** @typedef {Definition["action"]} Action */
/** @typedef {Definition["checks"][number]} Check */

import { path } from "../api/client.js";
import { setTitle } from "../pages/chrome.js";
import { button, field } from "../ui/controls.js";
import { fill, h, uniqueId } from "../ui/dom.js";
import { Problem } from "../ui/problem.js";
import { keep, kept, refusalNotice } from "./access.js";
import { offer, SchedulePicker } from "./schedule.js";
import { backLink } from "./status.js";
import { t } from "./strings.js";

/** @type {Check[]} */
const CHECKS = ["proofreading", "style", "structure", "consistency", "model"];
/** @type {Action[]} */
const ACTIONS = ["report", "comment", "suggest", "fix"];
/** @type {Record<string, string>} */
const FIELD_AT_FAULT = { BAD_DOCUMENT_ID: "targets", BAD_SCHEDULE: "cron" };

/**
 * @param {HTMLElement} page
 * @param {Session} session
 */
export async function show(page, session) {
  const heading = h("div", { class: "page-heading" }, h("h1", {}, t("newAudit")));
  setTitle(t("newAudit"));
  fill(page, backLink(), heading, new AuditForm(session).element);
}

class AuditForm {
  #api;
  #draftName;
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
  #submit = button(t("create"), () => this.#create(), { class: "primary" });

  /** @param {Session} session */
  constructor({ api, me }) {
    this.#api = api;
    this.#draftName = `audit-draft.${me.email}`;
    this.#tokens.value = "200000";
    // As the default button it is clicked by Enter in a field, and it ignores a second press.
    this.#submit.type = "submit";
    this.#submit.addEventListener("click", (event) => event.preventDefault());
    this.element = h(
      "form",
      { class: "audit-form stack", oninput: () => this.#changed() },
      h(
        "div",
        { class: "card stack" },
        field(t("name"), this.#name),
        field(t("targets"), this.#targets, t("targetsHint")),
      ),
      this.#checks(me.offline),
      actions(),
      this.#timing(me.is_admin),
      this.#outlet,
      h("div", { class: "actions" }, this.#cancel(), this.#submit),
    );
    restore(this.element, kept(this.#draftName));
    this.#arrange();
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

  /** @param {boolean} isAdmin */
  #timing(isAdmin) {
    return group(
      t("when"),
      this.#schedule.element,
      h(
        "div",
        { class: "choices" },
        choice(t("startNow"), t("startNowHint"), { name: "start", checked: true }),
        choice(t("digest"), t("digestHint"), { name: "digest" }),
        isAdmin && choice(t("serviceAccount"), t("serviceAccountHint"), { name: "service" }),
      ),
    );
  }

  #cancel() {
    const onclick = () => keep(this.#draftName, null);
    return h("a", { class: "button quiet", href: "/audits", onclick }, t("cancel"));
  }

  #changed() {
    this.#arrange();
    for (const control of this.element.elements) control.ariaInvalid = null;
    keep(this.#draftName, JSON.stringify(controlsOf(this.element).map(stateOf)));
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

  async #create() {
    if (!this.element.reportValidity()) return;
    const definition = this.#definition();
    /** @type {AuditView} */
    let audit;
    fill(this.#outlet);
    try {
      audit = await this.#api.call("POST", "/audits", definition);
    } catch (error) {
      return this.#refuse(error, definition);
    }
    keep(this.#draftName, null);
    if (new FormData(this.element).has("start")) {
      // The audit exists even if it does not start, and its page then says so and offers a run.
      await Promise.allSettled([this.#api.call("POST", path`/audits/${audit.id}/start`)]);
    }
    this.#submit.disabled = true;
    location.replace(path`/audits/${audit.id}`);
  }

  /**
   * @param {unknown} error
   * @param {NewAudit} definition
   */
  #refuse(error, definition) {
    const refusal = refusalNotice(error, definition);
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

/**
 * @param {string} legend
 * @param {...Child} children
 */
function group(legend, ...children) {
  return h("fieldset", { class: "card stack" }, h("legend", {}, legend), ...children);
}

/**
 * A check box or a radio button, with a line that explains it.
 *
 * @param {string} label
 * @param {string} hint
 * @param {Props} props
 */
function choice(label, hint, props) {
  const id = uniqueId();
  const names = { "aria-labelledby": id, "aria-describedby": `${id}-hint` };
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", ...names, ...props }),
    h("span", {}, h("strong", { id }, label), h("span", { class: "hint", id: `${id}-hint` }, hint)),
  );
}

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  return /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
}

/**
 * @param {HTMLInputElement} control
 * @returns {[key: string, state: string | boolean]}
 */
function stateOf({ type, name, value, checked }) {
  return type === "checkbox" || type === "radio" ? [`${name}=${value}`, checked] : [name, value];
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} draft
 */
function restore(form, draft) {
  const states = new Map(JSON.parse(draft ?? "[]"));
  for (const control of controlsOf(form)) {
    const state = states.get(stateOf(control)[0]);
    if (typeof state === "boolean") control.checked = state;
    else if (typeof state === "string") control.value = state;
  }
}
