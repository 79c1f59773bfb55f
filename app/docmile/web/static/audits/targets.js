/** The form's report on whether each document and folder can be opened. */

/** @import { Api } from "../api/client.js" */
/** @import { NewAudit, TriedTarget, TriedTargets } from "../api/schema.js" */

import { fill, h } from "../ui/dom.js";
import { notice } from "../ui/states.js";
import { driveNotice, namesFolders, refusalNotice } from "./access.js";
import { t } from "./strings.js";

export class TargetCheck {
  #api;
  #asked = "";
  #fine = Promise.resolve(true);

  element = h("div", { class: "stack tried", "aria-live": "polite" });

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
  }

  /**
   * Tries the targets, unless they are the ones last tried. Resolves to whether all can be opened.
   *
   * @param {NewAudit} definition
   */
  run({ targets, service_account }) {
    const asked = JSON.stringify([targets, service_account]);
    if (asked !== this.#asked) {
      this.#asked = asked;
      this.#fine = this.#try({ targets, service_account }, asked);
    }
    return this.#fine;
  }

  /**
   * @param {NewAudit} body
   * @param {string} asked
   */
  async #try(body, asked) {
    fill(this.element);
    if (!body.targets.length) return true;
    try {
      /** @type {TriedTargets} */
      const tried = await this.#api.call("POST", "/audits/targets", body);
      if (asked === this.#asked) fill(this.element, outcome(tried));
      return tried.targets.every(({ error }) => !error);
    } catch (error) {
      if (asked !== this.#asked) return false;
      // It may be the connection that failed, so the same targets are worth another try.
      this.#asked = "";
      fill(this.element, refusalNotice(error, namesFolders(body)));
      return false;
    }
  }
}

/** @param {TriedTargets} tried */
function outcome({ targets, untried }) {
  const found = targets.filter(({ error }) => !error);
  const wrong = targets.filter(({ error }) => error && error.code !== "MISSING_SCOPE");
  const titles = found.map(({ title }) => title).filter(Boolean);
  const summary = [
    found.length > 0 && t("targetsFound", { count: found.length }),
    titles.join(", "),
    untried > 0 && t("targetsUntried", { count: untried }),
  ];
  return [
    h("p", { class: "hint", dir: "auto" }, summary.filter(Boolean).join(" · ")),
    wrong.length > 0 && notice("warning", wrong.map(problem)),
    found.length + wrong.length < targets.length && driveNotice(),
  ];
}

/** @param {TriedTarget} target */
function problem({ address, error }) {
  return h("p", {}, h("strong", {}, address), ": ", error?.message);
}
